# Lists the entry of every game folder beside this one.
file(GLOB entry_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/.. ../*/entry.hpp)
list(TRANSFORM entry_files REPLACE "/entry.hpp" "" OUTPUT_VARIABLE games)
list(TRANSFORM games REPLACE "(.+)" "orbcade_\\1_scene" OUTPUT_VARIABLE libraries)
list(TRANSFORM games REPLACE "(.+)" "#include \"client/games/\\1/entry.hpp\"" OUTPUT_VARIABLE lines)
list(TRANSFORM games REPLACE "(.+)" "&\\1::entry()" OUTPUT_VARIABLE entries)
list(JOIN lines "\n" lines)
list(JOIN entries ", " entries)
file(CONFIGURE OUTPUT found_entries.hpp @ONLY
     CONTENT "@lines@\n#define ORBCADE_FOUND_ENTRIES @entries@\n")

orbcade_library(entries orbcade_scenes orbcade_catalogue ${libraries})
target_include_directories(orbcade_entries PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
