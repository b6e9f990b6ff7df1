orbcade_tests(shell orbcade_app)
