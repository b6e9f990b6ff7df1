orbcade_benchmark(ripple orbcade_ripple benchmark::benchmark_main)
