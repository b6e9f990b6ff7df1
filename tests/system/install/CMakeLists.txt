add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
# The example has to be compiled as the library was: with the sanitizers, say.
set_tests_properties(install PROPERTIES TIMEOUT 600 ENVIRONMENT
  "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS} ${ORBCADE_SANITIZE_FLAG};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
add_test(NAME run_script COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh ${PROJECT_SOURCE_DIR})
