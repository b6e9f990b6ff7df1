# In place of Libraries.cmake, under Emscripten. scripts/web/build.sh builds these and names the folder.

set(ORBCADE_WEB_LIBRARIES "" CACHE PATH "The libraries, built for WebAssembly")

function(orbcade_web_library target)
  add_library(${target} INTERFACE IMPORTED)
  list(TRANSFORM ARGN REPLACE ".+" "${ORBCADE_WEB_LIBRARIES}/lib/lib\\0.a")
  target_include_directories(${target} INTERFACE ${ORBCADE_WEB_LIBRARIES}/include)
  target_link_libraries(${target} INTERFACE ${ARGN})
endfunction()

foreach(headers_only Threads::Threads fmt::fmt spdlog::spdlog nlohmann_json::nlohmann_json
                     PkgConfig::tomlplusplus OpenGL::GL)
  orbcade_web_library(${headers_only})
endforeach()
orbcade_web_library(protobuf::libprotobuf-lite protobuf-lite)
orbcade_web_library(OpenSSL::Crypto crypto)
orbcade_web_library(OpenSSL::SSL ssl crypto)
orbcade_web_library(SQLite::SQLite3 sqlite3)
orbcade_web_library(ZLIB::ZLIB z)
orbcade_web_library(PkgConfig::zstd zstd)
orbcade_web_library(PkgConfig::utf8proc utf8proc)
orbcade_web_library(PkgConfig::harfbuzz harfbuzz)
orbcade_web_library(PkgConfig::qrcodegen qrcodegen)
orbcade_web_library(Freetype::Freetype freetype)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
set(UTFCPP_INCLUDE_DIR ${ORBCADE_WEB_LIBRARIES}/include)

find_program(PROTOC protoc REQUIRED)
add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${PROTOC})

add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)

# Folders and files that need sockets, threads or processes, which a page has not.
set(ORBCADE_LEFT_OUT
    common/library common/os/background common/os/signals common/net/channel common/net/connector
    common/net/interfaces common/net/websocket server/ops server/runtime server/store/backup
    server/store/postgres server/store/upkeep client/network)
