orbcade_tests(library orbcade_rules)
