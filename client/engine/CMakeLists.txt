include(${PROJECT_SOURCE_DIR}/cmake/Catalogues.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

# The typefaces are compiled in, so the game needs no file beside it.
find_path(ORBCADE_INTER_DIR Inter-Medium.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts
          PATH_SUFFIXES opentype/inter truetype/inter rsms-inter-fonts inter
          DOC "The folder that holds the Inter typeface (Debian: fonts-inter)")
find_file(ORBCADE_INTER_LICENCE NAMES copyright LICENSE.txt OFL.txt REQUIRED NO_DEFAULT_PATH
          NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/doc/fonts-inter /usr/share/licenses/rsms-inter-fonts
                /usr/share/licenses/inter-font ${ORBCADE_INTER_DIR}
          DOC "The licence that came with the Inter typeface")
find_file(ORBCADE_LOBSTER_TWO LobsterTwo-Bold.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES opentype/lobstertwo
          DOC "The Lobster Two typeface (Debian: fonts-lobstertwo)")
find_file(ORBCADE_LOBSTER_TWO_LICENCE NAMES copyright OFL.txt REQUIRED NO_DEFAULT_PATH
          NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/doc/fonts-lobstertwo
          DOC "The licence that came with the Lobster Two typeface")
orbcade_embed(fonts orbcade::gfx
              lobster_two ${ORBCADE_LOBSTER_TWO}
              lobster_two_licence ${ORBCADE_LOBSTER_TWO_LICENCE}
              inter_licence ${ORBCADE_INTER_LICENCE}
              inter_medium ${ORBCADE_INTER_DIR}/Inter-Medium.otf
              inter_bold ${ORBCADE_INTER_DIR}/Inter-Bold.otf
              inter_black ${ORBCADE_INTER_DIR}/Inter-Black.otf)

# In the order of ui::Language, after English.
orbcade_catalogues(i18n/de.po i18n/es.po i18n/fr.po i18n/pt.po i18n/ja.po)

orbcade_library(engine orbcade_os orbcade_fonts orbcade_catalogues OpenGL::GL Freetype::Freetype
                PkgConfig::utf8proc)
target_link_libraries(orbcade_engine PRIVATE PkgConfig::harfbuzz)
