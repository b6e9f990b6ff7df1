find_package(Boost REQUIRED COMPONENTS filesystem)
orbcade_library(desktop orbcade_app orbcade_network orbcade_runtime orbcade_system sfml-graphics
                PkgConfig::sdl2)
target_link_libraries(orbcade_desktop PRIVATE Boost::filesystem PkgConfig::miniupnpc PkgConfig::raqm
                      ${NATPMP_LIBRARY})
# Boost.Process is slow to compile, and seldom has to be.
set_source_files_properties(subprocess.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
orbcade_program(orbcade orbcade_desktop CLI11::CLI11)
