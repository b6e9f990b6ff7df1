find_package(Freetype REQUIRED)
set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL REQUIRED)
find_package(Fontconfig)

# Inter is compiled in, so the game needs no file beside it.
find_path(ORBCADE_INTER_DIR Inter-Medium.otf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts
          PATH_SUFFIXES opentype/inter truetype/inter rsms-inter-fonts inter
          DOC "The folder that holds the Inter typeface (Debian: fonts-inter)")
set(fonts ${CMAKE_CURRENT_BINARY_DIR}/inter.cpp)
if(NOT EXISTS ${fonts})
  set(text "#include \"client/gfx/inter.hpp\"\n")
  foreach(weight Medium Bold Black)
    file(READ ${ORBCADE_INTER_DIR}/Inter-${weight}.otf bytes HEX)
    file(SIZE ${ORBCADE_INTER_DIR}/Inter-${weight}.otf size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(TOLOWER ${weight} name)
    string(APPEND text "const std::string_view orbcade::gfx::inter_${name}{\"${bytes}\", ${size}};\n")
  endforeach()
  file(WRITE ${fonts} "${text}")
endif()
add_library(orbcade_inter STATIC ${fonts})
target_include_directories(orbcade_inter PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(orbcade_inter PROPERTIES UNITY_BUILD OFF)

orbcade_library(gfx orbcade_core orbcade_inter sfml-graphics OpenGL::GL Freetype::Freetype
                PkgConfig::utf8proc fmt::fmt ${CMAKE_DL_LIBS})
if(Fontconfig_FOUND)
  target_link_libraries(orbcade_gfx PRIVATE Fontconfig::Fontconfig)
  target_compile_definitions(orbcade_gfx PRIVATE ORBCADE_FONTCONFIG)
endif()
