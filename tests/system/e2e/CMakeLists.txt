orbcade_tests(e2e orbcade_test_child orbcade_network orbcade_catalogue)
add_dependencies(test_e2e orbcade-server orbcade-cli)

add_test(NAME lan COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lan_test.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_test(NAME full_disk COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/full_disk_test.sh
                                ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(lan full_disk PROPERTIES TIMEOUT 60 SKIP_RETURN_CODE 77)
