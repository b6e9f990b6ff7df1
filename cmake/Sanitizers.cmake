# ORBCADE_SANITIZE instruments every target. scripts/sanitize.sh and scripts/fuzz.sh set it.

set(ORBCADE_SANITIZE "" CACHE STRING "address (with undefined), thread, or fuzz (needs clang)")

# After so long, a suite of tests has hung.
set(suite_seconds 600)

if(ORBCADE_SANITIZE STREQUAL "")
  return()
elseif(ORBCADE_SANITIZE STREQUAL "address")
  set(sanitizers address,undefined,float-cast-overflow)
elseif(ORBCADE_SANITIZE STREQUAL "fuzz")
  set(sanitizers address,undefined,float-cast-overflow,fuzzer-no-link)
elseif(ORBCADE_SANITIZE STREQUAL "thread")
  set(sanitizers thread)
else()
  message(FATAL_ERROR "ORBCADE_SANITIZE is '${ORBCADE_SANITIZE}', not address, thread or fuzz")
endif()

set(suite_seconds 2400)
set(ORBCADE_SANITIZE_FLAG -fsanitize=${sanitizers})
add_compile_options(-O1 -g1 -fno-omit-frame-pointer ${ORBCADE_SANITIZE_FLAG}
                    -fno-sanitize-recover=all)
# clang 19 warns of what libstdc++ 12 itself calls.
add_compile_options(-Wno-deprecated-declarations)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${ORBCADE_SANITIZE_FLAG})
