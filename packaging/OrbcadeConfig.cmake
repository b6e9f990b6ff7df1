# find_package(Orbcade) defines the target Orbcade::rules.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Protobuf)
find_dependency(ZLIB)
find_dependency(PkgConfig)
pkg_check_modules(orbcade_zstd REQUIRED QUIET IMPORTED_TARGET libzstd)

include(${CMAKE_CURRENT_LIST_DIR}/OrbcadeTargets.cmake)
