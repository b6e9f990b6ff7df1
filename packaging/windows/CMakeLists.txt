# Gives each program its icon, version and manifest. scripts/windows/package.sh packs them.

enable_language(RC)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
find_program(CONVERT NAMES magick convert REQUIRED)
execute_process(
  COMMAND ${CONVERT} ${PROJECT_SOURCE_DIR}/client/platform/web/page/static/icon.png
          -define icon:auto-resize=256,64,48,32,24,16 ${CMAKE_CURRENT_BINARY_DIR}/orbcade.ico
  COMMAND_ERROR_IS_FATAL ANY)

foreach(program orbcade orbcade-server orbcade-cli)
  configure_file(program.rc.in ${program}.rc @ONLY)
  add_library(${program}-resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${program}.rc)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${program}.rc PROPERTIES
                              OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/program.manifest)
  target_link_libraries(${program} PRIVATE ${program}-resources)
endforeach()
set_target_properties(orbcade PROPERTIES WIN32_EXECUTABLE ON)
