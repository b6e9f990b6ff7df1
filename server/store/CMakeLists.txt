find_package(SQLite3 REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)
orbcade_library(store orbcade_replay orbcade_net orbcade_proto_protocol orbcade_proto_cluster)
target_link_libraries(orbcade_store PRIVATE SQLite::SQLite3 PkgConfig::libpq OpenSSL::Crypto)
