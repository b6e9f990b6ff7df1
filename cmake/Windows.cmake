# The Windows programs, under MinGW. Each is one file, with its libraries in it.

include(${CMAKE_CURRENT_LIST_DIR}/BuiltLibraries.cmake)

orbcade_built_library(CLI11::CLI11)
orbcade_built_library(PkgConfig::libpq)
orbcade_built_library(CURL::libcurl curl ssl crypto)
orbcade_built_library(PkgConfig::prometheus prometheus-cpp-core)
orbcade_built_library(PkgConfig::miniupnpc miniupnpc)
orbcade_built_library(PkgConfig::raqm raqm fribidi harfbuzz freetype)
orbcade_built_library(PkgConfig::sdl2 SDL2)
orbcade_built_library(PkgConfig::sfml sfml-window-s sfml-system-s)
orbcade_built_library(reproc++ reproc++ reproc)
set(built ${ORBCADE_LIBRARIES}/lib)
set(ASIO_INCLUDE_DIR ${ORBCADE_LIBRARIES}/include)
set(HTTP_PARSER_LIBRARY ${built}/libhttp_parser.a)
set(NATPMP_LIBRARY ${built}/libnatpmp.a)
set(WSLAY_LIBRARY ${built}/libwslay.a)
target_link_libraries(PkgConfig::harfbuzz INTERFACE Freetype::Freetype)
target_include_directories(PkgConfig::sdl2 INTERFACE ${ORBCADE_LIBRARIES}/include/SDL2)

# Windows exports only OpenGL 1.1. GLEW finds the rest, and stands in for the usual header.
file(CONFIGURE OUTPUT opengl/GLES3/gl3.h CONTENT "#include <GL/glew.h>\n")
target_include_directories(OpenGL::GL INTERFACE ${PROJECT_BINARY_DIR}/opengl)
target_link_libraries(OpenGL::GL INTERFACE ${built}/libglew.a)

add_compile_definitions(
  _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX SDL_MAIN_HANDLED CURL_STATICLIB GLEW_STATIC
  GLEW_NO_GLU MINIUPNP_STATICLIB NATPMP_STATICLIB SFML_STATIC UTF8PROC_STATIC)
# A connection moves between event loops. Wine cannot take a socket off a completion port for that.
add_compile_definitions(ASIO_DISABLE_IOCP)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
# The stack is as large as on Linux.
add_link_options(-static -s LINKER:--stack,8388608)
foreach(part bcrypt comctl32 crypt32 dwrite imm32 iphlpapi mswsock opengl32 setupapi version winmm ws2_32)
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -l${part}")
endforeach()

set(ORBCADE_LEFT_OUT posix/ "server/store/postgres/[a-z_]+\\.cpp")
