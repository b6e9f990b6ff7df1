add_executable(signature signature.cpp)
orbcade_configure(signature)
target_link_libraries(signature PRIVATE orbcade_catalogue)
set_target_properties(signature PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
