orbcade_add_subfolders()
if(NOT EMSCRIPTEN)
  orbcade_program(orbcade-server orbcade_ops orbcade_catalogue)
endif()
