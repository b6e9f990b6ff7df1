orbcade_benchmark(bubbles orbcade_bubbles fmt::fmt)
