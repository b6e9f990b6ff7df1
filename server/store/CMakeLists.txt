orbcade_library(store orbcade_replay orbcade_net orbcade_proto_protocol orbcade_proto_cluster)
target_link_libraries(orbcade_store PRIVATE SQLite::SQLite3 OpenSSL::Crypto)
orbcade_add_subfolders()
