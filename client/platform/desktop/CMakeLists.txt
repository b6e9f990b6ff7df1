orbcade_library(desktop orbcade_app orbcade_network orbcade_runtime orbcade_system PkgConfig::sdl2)
target_link_libraries(orbcade_desktop PRIVATE PkgConfig::miniupnpc PkgConfig::raqm PkgConfig::sfml
                      ${NATPMP_LIBRARY})
orbcade_program(orbcade orbcade_desktop CLI11::CLI11)
