add_subdirectory(support)

if(ORBCADE_TESTS)
  if(ORBCADE_CLIENT)
    orbcade_add_subfolders(support bench)
  else()
    orbcade_add_subfolders(support bench client window)
  endif()
endif()

if(ORBCADE_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_subdirectory(bench)
endif()
