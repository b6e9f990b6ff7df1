find_library(HTTP_PARSER http_parser REQUIRED)
orbcade_library(http orbcade_runtime)
target_link_libraries(orbcade_http PRIVATE ${HTTP_PARSER})
