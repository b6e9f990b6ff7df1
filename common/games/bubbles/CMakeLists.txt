# The shipped levels become a string literal, so the programs need no file beside them.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS campaign.lvl)
file(READ campaign.lvl campaign)
file(CONFIGURE OUTPUT campaign.lvl.inc CONTENT "R\"lvl(@campaign@)lvl\"\n" @ONLY)

orbcade_library(bubbles orbcade_games orbcade_proto_bubbles nlohmann_json::nlohmann_json
                PkgConfig::utf8proc)
target_include_directories(orbcade_bubbles PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
