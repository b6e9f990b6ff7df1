# Links the library of every game folder beside this one.
file(GLOB game_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/.. ../*/game.hpp)
list(TRANSFORM game_files REPLACE "(.*)/game.hpp" "orbcade_\\1" OUTPUT_VARIABLE game_libraries)
orbcade_library(catalogue orbcade_sim ${game_libraries})
