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

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS i18n/words.tsv i18n/messages.tsv)
orbcade_embed(words orbcade::ui words_table ${CMAKE_CURRENT_SOURCE_DIR}/i18n/words.tsv
              messages_table ${CMAKE_CURRENT_SOURCE_DIR}/i18n/messages.tsv)

orbcade_library(engine orbcade_os orbcade_inter orbcade_words sfml-graphics sfml-audio OpenGL::GL
                Freetype::Freetype PkgConfig::utf8proc fmt::fmt ${CMAKE_DL_LIBS})
target_link_libraries(orbcade_engine PRIVATE PkgConfig::harfbuzz)
if(Fontconfig_FOUND)
  target_link_libraries(orbcade_engine PRIVATE Fontconfig::Fontconfig)
  target_compile_definitions(orbcade_engine PRIVATE ORBCADE_FONTCONFIG)
endif()
