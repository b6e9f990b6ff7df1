set(headless documents network session)
foreach(folder IN LISTS headless)
  add_subdirectory(${folder})
endforeach()

if(ORBCADE_CLIENT)
  find_package(SFML 2.5 REQUIRED COMPONENTS graphics window audio system)
  orbcade_add_subfolders(${headless})
endif()
