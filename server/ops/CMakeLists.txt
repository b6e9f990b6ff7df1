orbcade_library(ops orbcade_runtime orbcade_backup)
target_link_libraries(orbcade_ops PRIVATE PkgConfig::tomlplusplus PkgConfig::prometheus
                                          CURL::libcurl)
