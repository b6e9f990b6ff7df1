include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(Freetype REQUIRED)
set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL REQUIRED)
find_package(Fontconfig)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)

# Inter is compiled in, so the game needs no file beside it.
find_path(ORBCADE_INTER_DIR Inter-Medium.otf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts
          PATH_SUFFIXES opentype/inter truetype/inter rsms-inter-fonts inter
          DOC "The folder that holds the Inter typeface (Debian: fonts-inter)")
find_file(ORBCADE_INTER_LICENCE NAMES copyright LICENSE.txt OFL.txt REQUIRED NO_DEFAULT_PATH
          PATHS /usr/share/doc/fonts-inter /usr/share/licenses/rsms-inter-fonts
                /usr/share/licenses/inter-font ${ORBCADE_INTER_DIR}
          DOC "The licence that came with the Inter typeface")
orbcade_embed(inter orbcade::gfx
              inter_licence ${ORBCADE_INTER_LICENCE}
              inter_medium ${ORBCADE_INTER_DIR}/Inter-Medium.otf
              inter_bold ${ORBCADE_INTER_DIR}/Inter-Bold.otf
              inter_black ${ORBCADE_INTER_DIR}/Inter-Black.otf)

orbcade_library(gfx orbcade_core orbcade_inter sfml-graphics OpenGL::GL Freetype::Freetype
                PkgConfig::utf8proc fmt::fmt ${CMAKE_DL_LIBS})
target_link_libraries(orbcade_gfx PRIVATE PkgConfig::harfbuzz)
if(Fontconfig_FOUND)
  target_link_libraries(orbcade_gfx PRIVATE Fontconfig::Fontconfig)
  target_compile_definitions(orbcade_gfx PRIVATE ORBCADE_FONTCONFIG)
endif()
