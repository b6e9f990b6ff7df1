orbcade_library(desktop orbcade_community sfml-window)
if(UNIX AND NOT APPLE)
  find_package(X11 REQUIRED)
  target_link_libraries(orbcade_desktop PRIVATE X11::X11)
  target_compile_definitions(orbcade_desktop PRIVATE ORBCADE_X11)
  # Xlib's macros must not reach the other files.
  set_source_files_properties(window_watch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
orbcade_program(orbcade orbcade_desktop CLI11::CLI11)
