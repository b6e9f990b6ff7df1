orbcade_tests(protocol orbcade_net)
