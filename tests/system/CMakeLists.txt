orbcade_add_subfolders(window)
if(ORBCADE_CLIENT)
  add_subdirectory(window)
endif()
