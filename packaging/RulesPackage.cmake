# The CMake package Orbcade: one header, and one archive of all that is behind it, so that no
# inner library becomes a name that others depend on.
include(CMakePackageConfigHelpers)

# Adds `target`, and every library of this project that it links, to the list `parts`.
function(collect_parts target)
  list(APPEND parts ${target})
  get_target_property(linked ${target} LINK_LIBRARIES)
  foreach(library IN LISTS linked)
    if(library MATCHES "^orbcade_" AND NOT library IN_LIST parts)
      collect_parts(${library})
    endif()
  endforeach()
  set(parts ${parts} PARENT_SCOPE)
endfunction()

collect_parts(orbcade_rules)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(orbcade-rules STATIC ${parts})
set_target_properties(orbcade-rules PROPERTIES EXPORT_NAME rules LINKER_LANGUAGE CXX)
target_compile_features(orbcade-rules INTERFACE cxx_std_17)
target_link_libraries(orbcade-rules PRIVATE fmt::fmt protobuf::libprotobuf-lite
                      $<INSTALL_INTERFACE:ZLIB::ZLIB> $<INSTALL_INTERFACE:PkgConfig::orbcade_zstd>)

set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/Orbcade)
write_basic_package_version_file(OrbcadeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS orbcade-rules EXPORT OrbcadeTargets COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ../common/library/rules.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/orbcade
        COMPONENT library)
install(EXPORT OrbcadeTargets NAMESPACE Orbcade:: DESTINATION ${folder} COMPONENT library)
install(FILES OrbcadeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/OrbcadeConfigVersion.cmake
        DESTINATION ${folder} COMPONENT library)
