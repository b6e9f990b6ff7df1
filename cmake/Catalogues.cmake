# orbcade_catalogues(PO_FILE...) compiles gettext catalogues into the library orbcade_catalogues,
# and writes catalogues.inc, which lists each with its rule for plurals.
function(orbcade_catalogues)
  find_program(MSGFMT msgfmt REQUIRED)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS ARGN)
    get_filename_component(code ${file} NAME_WE)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${code}.mo)
    if(${source} IS_NEWER_THAN ${compiled})
      execute_process(COMMAND ${MSGFMT} --no-hash --endianness=little -o ${compiled} ${source}
                      COMMAND_ERROR_IS_FATAL ANY)
    endif()
    list(APPEND embedded catalogue_${code} ${compiled})
    # The rule is an expression in C.
    file(READ ${source} header LIMIT 2000)
    string(REGEX MATCH " plural=([^;]+);" rule "${header}")
    string(APPEND declared "extern const std::string_view catalogue_${code};\n")
    string(APPEND rows "CompiledCatalogue{&catalogue_${code}, "
                       "[]([[maybe_unused]] std::uint64_t n) -> std::size_t { return ${CMAKE_MATCH_1}; }},\n")
  endforeach()
  orbcade_embed(catalogues orbcade::ui ${embedded})
  file(CONFIGURE OUTPUT catalogues.inc CONTENT "${declared}constexpr std::array catalogues{${rows}};\n")
  target_include_directories(orbcade_catalogues SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
