add_library(orbcade_test_files STATIC files.cpp)
orbcade_configure(orbcade_test_files)
target_link_libraries(orbcade_test_files PUBLIC orbcade_os)
target_compile_definitions(orbcade_test_files PRIVATE
  ORBCADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ORBCADE_BINARY_DIR="${PROJECT_BINARY_DIR}")

add_library(orbcade_test_child STATIC child.cpp real_postgres.cpp real_server.cpp)
orbcade_configure(orbcade_test_child)
target_link_libraries(orbcade_test_child PUBLIC orbcade_test_files fmt::fmt Threads::Threads)

if(NOT ORBCADE_TESTS)
  return()
endif()

find_package(Catch2 REQUIRED)
add_library(orbcade_test_main STATIC main.cpp)
orbcade_configure(orbcade_test_main)
target_compile_options(orbcade_test_main PRIVATE -O0)
target_link_libraries(orbcade_test_main PUBLIC Catch2::Catch2 orbcade_test_files)

add_library(orbcade_test_games STATIC allocations.cpp conformance.cpp tally.cpp)
orbcade_configure(orbcade_test_games)
if(NOT ORBCADE_SANITIZE STREQUAL "")
  target_compile_definitions(orbcade_test_games PRIVATE ORBCADE_SANITIZED)
endif()
target_link_libraries(orbcade_test_games PUBLIC Catch2::Catch2 orbcade_sim)

add_subdirectory(simulated)
