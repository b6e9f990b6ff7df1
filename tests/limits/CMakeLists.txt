orbcade_tests(limits orbcade_test_simulation orbcade_test_games orbcade_test_child
              orbcade_catalogue orbcade_ops)
add_dependencies(test_limits orbcade-server orbcade-cli)
# A sanitizer's shadow memory would pass any cap.
if(ORBCADE_SANITIZE STREQUAL "")
  target_compile_definitions(test_limits PRIVATE ORBCADE_CAP_MEMORY)
endif()
