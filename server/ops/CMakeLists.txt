find_package(tomlplusplus 3 REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
find_package(CURL REQUIRED)
orbcade_library(ops orbcade_runtime orbcade_backup)
target_link_libraries(orbcade_ops PRIVATE tomlplusplus::tomlplusplus PkgConfig::prometheus
                                          CURL::libcurl)
