set(ORBCADE_PAGE ${PROJECT_BINARY_DIR}/page CACHE PATH "Where the finished files go")

orbcade_folder_sources(sources)
add_executable(game main.cpp ${sources})
orbcade_configure(game)
target_link_libraries(game PRIVATE orbcade_app orbcade_net embind)
set_target_properties(game PROPERTIES SUFFIX .mjs)
target_link_options(game PRIVATE -Os --no-entry -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
                    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS
                    -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_LINEAR_STEP=8MB -sSTACK_SIZE=2MB)

find_program(NODE NAMES node nodejs REQUIRED)
file(GLOB page_files CONFIGURE_DEPENDS page/* page/static/*)
add_custom_command(
  OUTPUT ${ORBCADE_PAGE}/index.html
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/scripts/web/pack.mjs $<TARGET_FILE:game> ${ORBCADE_PAGE}
  DEPENDS game ${page_files} ${PROJECT_SOURCE_DIR}/scripts/web/pack.mjs
  COMMENT "Packing the page")
add_custom_target(page DEPENDS ${ORBCADE_PAGE}/index.html)
