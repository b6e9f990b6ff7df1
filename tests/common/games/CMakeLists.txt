orbcade_tests(games orbcade_test_games)
orbcade_add_subfolders()
