if(ORBCADE_CLIENT)
  add_executable(hosted-game hosted_game.cpp)
  orbcade_configure(hosted-game)
  target_link_libraries(hosted-game PRIVATE orbcade_desktop)
  set_target_properties(hosted-game PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  add_dependencies(hosted-game orbcade-cli)
  add_test(NAME router COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/router_test.sh
                               ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} $<TARGET_FILE:hosted-game>)
  set_tests_properties(router PROPERTIES TIMEOUT 180 SKIP_RETURN_CODE 77)
endif()
