set(TEST_TAGS faults failover)
orbcade_tests(cluster orbcade_test_child orbcade_network orbcade_catalogue orbcade_postgres)
add_dependencies(test_cluster orbcade-server orbcade-cli)
