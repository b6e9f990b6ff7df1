add_executable(scene_shot EXCLUDE_FROM_ALL main.cpp)
orbcade_configure(scene_shot)
target_link_libraries(scene_shot PRIVATE orbcade_desktop)
set_target_properties(scene_shot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
