orbcade_tests(core orbcade_core)
