orbcade_tests(window orbcade_test_child orbcade_link orbcade_catalogue)
add_dependencies(test_window orbcade orbcade-server orbcade-cli)
