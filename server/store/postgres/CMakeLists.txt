orbcade_library(postgres orbcade_store)
target_link_libraries(orbcade_postgres PRIVATE PkgConfig::libpq OpenSSL::Crypto)
