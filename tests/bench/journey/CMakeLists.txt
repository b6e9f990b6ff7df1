if(ORBCADE_CLIENT)
  orbcade_benchmark(journey orbcade_entries)
endif()
