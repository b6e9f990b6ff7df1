orbcade_library(runtime orbcade_logic)
target_link_libraries(orbcade_runtime PRIVATE ${HTTP_PARSER_LIBRARY})
target_compile_definitions(orbcade_runtime PRIVATE
  ORBCADE_PAGE_FROM_PROGRAMS="$<IF:$<PLATFORM_ID:Windows>,web,../share/orbcade/web>")
