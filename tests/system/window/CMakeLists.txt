add_subdirectory(x11)
# Software rendering takes every core, and these play in real time.
set(TEST_TAGS blobs bubbles community desktops online pool ripple studio)
orbcade_tests(window orbcade_test_child orbcade_network orbcade_catalogue orbcade_pool_scene
              orbcade_test_x11)
# Run by hand, the walk takes two sizes.
set_tests_properties(window PROPERTIES ENVIRONMENT ORBCADE_WALK=800x600)
add_dependencies(test_window orbcade orbcade-server orbcade-cli)
