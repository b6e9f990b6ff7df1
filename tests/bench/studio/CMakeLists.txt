if(ORBCADE_CLIENT)
  orbcade_benchmark(studio orbcade_studio benchmark::benchmark_main)
endif()
