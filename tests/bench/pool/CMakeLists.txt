orbcade_benchmark(pool orbcade_pool fmt::fmt)
