# Software rendering takes every core, and these play in real time.
set(TEST_TAGS blobs bubbles community online pool ripple studio)
orbcade_tests(window orbcade_test_child orbcade_link orbcade_catalogue)
add_dependencies(test_window orbcade orbcade-server orbcade-cli)
