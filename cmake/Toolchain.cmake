# Compiler and linker settings for every target.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_UNITY_BUILD ${ORBCADE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Fused multiply-add rounds differently from one processor to the next, which would break replays.
add_compile_options(-ffp-contract=off -fno-math-errno)

set(ORBCADE_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
    -Wold-style-cast -Wfloat-conversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports overlap inside std::string's own operator+ (GCC bug 105329).
  list(APPEND ORBCADE_WARNINGS -Wno-restrict)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It objects to any reference from a function that was given a temporary, be that only a key.
  list(APPEND ORBCADE_WARNINGS -Wno-dangling-reference)
endif()
if(ORBCADE_WERROR)
  list(APPEND ORBCADE_WARNINGS -Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold ORBCADE_HAS_MOLD)
if(ORBCADE_HAS_MOLD AND NOT EMSCRIPTEN AND NOT WIN32)
  add_link_options(-fuse-ld=mold)
endif()
