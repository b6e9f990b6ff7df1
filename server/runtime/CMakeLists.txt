find_library(HTTP_PARSER_LIBRARY http_parser REQUIRED)
orbcade_library(runtime orbcade_logic)
target_link_libraries(orbcade_runtime PRIVATE ${HTTP_PARSER_LIBRARY})
