# In place of Libraries.cmake, for the page and for Windows. Their scripts build these from source,
# and name the folder.

set(ORBCADE_LIBRARIES "" CACHE PATH "The libraries, built for the target")

function(orbcade_built_library target)
  add_library(${target} INTERFACE IMPORTED)
  list(TRANSFORM ARGN REPLACE ".+" "${ORBCADE_LIBRARIES}/lib/lib\\0.a")
  target_include_directories(${target} INTERFACE ${ORBCADE_LIBRARIES}/include)
  target_link_libraries(${target} INTERFACE ${ARGN})
endfunction()

foreach(headers_only Threads::Threads fmt::fmt spdlog::spdlog nlohmann_json::nlohmann_json
                     PkgConfig::tomlplusplus OpenGL::GL)
  orbcade_built_library(${headers_only})
endforeach()
orbcade_built_library(protobuf::libprotobuf-lite protobuf-lite)
orbcade_built_library(OpenSSL::Crypto crypto)
orbcade_built_library(OpenSSL::SSL ssl crypto)
orbcade_built_library(PkgConfig::sqlite3 sqlite3)
orbcade_built_library(ZLIB::ZLIB z)
orbcade_built_library(PkgConfig::zstd zstd)
orbcade_built_library(PkgConfig::utf8proc utf8proc)
orbcade_built_library(PkgConfig::harfbuzz harfbuzz)
orbcade_built_library(PkgConfig::qrcodegen qrcodegen)
orbcade_built_library(Freetype::Freetype freetype)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
set(UTFCPP_INCLUDE_DIR ${ORBCADE_LIBRARIES}/include)

find_program(PROTOC protoc REQUIRED)
add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${PROTOC})
