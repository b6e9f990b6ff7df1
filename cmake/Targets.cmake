# A folder with a CMakeLists.txt is one target, made of the .cpp files in it, and in the folders
# below it that have none of their own.

# What differs between systems is in folders called posix and windows.
set(ORBCADE_LEFT_OUT windows/)

function(orbcade_leave_out paths)
  list(JOIN ORBCADE_LEFT_OUT "|" starts)
  foreach(path IN LISTS ${paths})
    file(RELATIVE_PATH inside ${PROJECT_SOURCE_DIR} ${path})
    if(inside MATCHES "(^|/)(${starts})")
      list(REMOVE_ITEM ${paths} ${path})
    endif()
  endforeach()
  set(${paths} ${${paths}} PARENT_SCOPE)
endfunction()

function(orbcade_sources_below folder out)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true ${folder}/*)
  foreach(entry IN LISTS entries)
    if(IS_DIRECTORY ${entry} AND NOT EXISTS ${entry}/CMakeLists.txt)
      orbcade_sources_below(${entry} below)
      list(APPEND sources ${below})
    endif()
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

function(orbcade_folder_sources out)
  orbcade_sources_below(${CMAKE_CURRENT_SOURCE_DIR} sources)
  orbcade_leave_out(sources)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

function(orbcade_configure target)
  target_compile_options(${target} PRIVATE ${ORBCADE_WARNINGS})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
endfunction()

# orbcade_library(NAME LIBRARIES...) makes orbcade_NAME from this folder, less its main.cpp.
function(orbcade_library name)
  orbcade_folder_sources(sources)
  add_library(orbcade_${name} STATIC ${sources})
  orbcade_configure(orbcade_${name})
  target_link_libraries(orbcade_${name} PUBLIC ${ARGN})
endfunction()

# orbcade_program(NAME LIBRARIES...) makes a program from this folder's main.cpp.
function(orbcade_program name)
  add_executable(${name} main.cpp)
  orbcade_configure(${name})
  target_link_libraries(${name} PRIVATE orbcade_manual ${ARGN})
  target_link_options(${name} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:-z,relro,-z,now>")
endfunction()

# orbcade_tests(NAME LIBRARIES...) makes the Catch2 program test_NAME from this folder.
# With TEST_TAGS set, each tag is a test of its own, as is the rest, and they run one at a time.
function(orbcade_tests name)
  orbcade_folder_sources(sources)
  add_executable(test_${name} ${sources})
  orbcade_configure(test_${name})
  # Test bodies take three times as long to compile when optimised; what they call still is.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE orbcade_test_main ${ARGN})
  set_target_properties(test_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  if(NOT DEFINED TEST_TAGS)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT ${suite_seconds})
    return()
  endif()
  list(TRANSFORM TEST_TAGS REPLACE ".+" "~[\\0]" OUTPUT_VARIABLE others)
  add_test(NAME ${name} COMMAND test_${name} ${others})
  set(tests ${name})
  foreach(tag IN LISTS TEST_TAGS)
    add_test(NAME ${name}_${tag} COMMAND test_${name} [${tag}])
    list(APPEND tests ${name}_${tag})
  endforeach()
  set_tests_properties(${tests} PROPERTIES TIMEOUT ${suite_seconds} RUN_SERIAL ON)
endfunction()

# orbcade_benchmark(NAME LIBRARIES...) makes bench_NAME from this folder.
function(orbcade_benchmark name)
  orbcade_folder_sources(sources)
  add_executable(bench_${name} ${sources})
  orbcade_configure(bench_${name})
  target_link_libraries(bench_${name} PRIVATE orbcade_test_files ${ARGN})
  set_target_properties(bench_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)
endfunction()

# Adds each folder below this one that has a CMakeLists.txt, except those named.
function(orbcade_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  orbcade_leave_out(lists)
  foreach(list IN LISTS lists)
    get_filename_component(path ${list} DIRECTORY)
    get_filename_component(folder ${path} NAME)
    if(NOT folder IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
