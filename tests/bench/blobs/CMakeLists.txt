orbcade_benchmark(blobs orbcade_blobs benchmark::benchmark_main ${CMAKE_DL_LIBS})
