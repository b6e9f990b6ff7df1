orbcade_benchmark(server orbcade_test_child orbcade_net nlohmann_json::nlohmann_json)
add_dependencies(bench_server orbcade-server orbcade-cli)
