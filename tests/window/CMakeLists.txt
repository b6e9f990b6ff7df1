orbcade_tests(window orbcade_test_child)
add_dependencies(test_window orbcade orbcade-server orbcade-cli)
