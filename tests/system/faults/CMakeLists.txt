orbcade_library(test_faults orbcade_test_simulation orbcade_catalogue)
target_compile_options(orbcade_test_faults PRIVATE -O1)

add_executable(simulate-faults main.cpp)
orbcade_configure(simulate-faults)
target_compile_options(simulate-faults PRIVATE -O0)
target_link_libraries(simulate-faults PRIVATE orbcade_test_faults CLI11::CLI11)
set_target_properties(simulate-faults PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

add_subdirectory(seeds)
