orbcade_tests(blobs_timing orbcade_blobs orbcade_test_games)
# The plain model plays millions of ticks.
target_compile_options(test_blobs_timing PRIVATE -O2)
