orbcade_benchmark(stalls orbcade_test_child orbcade_ops orbcade_network orbcade_catalogue
  nlohmann_json::nlohmann_json)
add_dependencies(bench_stalls orbcade-server orbcade-cli)
