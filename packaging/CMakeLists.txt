# What `cmake --install` puts where. The components are game, page, server, service and library.

set(data ${CMAKE_INSTALL_DATADIR})

# A program, with the manual page and completions that it writes of itself.
function(install_program name section component)
  install(TARGETS ${name} COMPONENT ${component})
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  add_custom_command(
    OUTPUT ${name}.${section} ${name}.bash ${name}.fish
    COMMAND ${name} --generate man > ${name}.${section}
    COMMAND ${name} --generate bash > ${name}.bash
    COMMAND ${name} --generate fish > ${name}.fish
    DEPENDS ${name})
  add_custom_target(${name}-manual ALL DEPENDS ${name}.${section})
  set(made ${CMAKE_CURRENT_BINARY_DIR}/${name})
  install(FILES ${made}.${section} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section}
          COMPONENT ${component})
  install(FILES ${made}.bash DESTINATION ${data}/bash-completion/completions RENAME ${name}
          COMPONENT ${component})
  install(FILES ${made}.fish DESTINATION ${data}/fish/vendor_completions.d COMPONENT ${component})
endfunction()

install_program(orbcade-server 1 server)
install_program(orbcade-cli 1 server)
foreach(component server library)
  install(DIRECTORY ../proto/orbcade DESTINATION ${data}/orbcade/proto COMPONENT ${component})
endforeach()

# The page is built by scripts/web/build.sh. The game serves it too, when it hosts.
foreach(component server page)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/orbcade/web DESTINATION ${data}/orbcade OPTIONAL
          COMPONENT ${component} PATTERN .status EXCLUDE)
endforeach()

install(FILES ../deploy/orbcade.service DESTINATION lib/systemd/system COMPONENT service)
install(FILES ../deploy/orbcade.sysusers DESTINATION lib/sysusers.d RENAME orbcade.conf
        COMPONENT service)
install(FILES ../deploy/orbcade.toml DESTINATION ${data}/orbcade COMPONENT service)
install(DIRECTORY ../deploy/fail2ban DESTINATION ${data}/orbcade COMPONENT server)

# The Debian packages have the same notices under their own names.
install(FILES debian/copyright DESTINATION ${data}/doc/orbcade)

if(ORBCADE_CLIENT)
  install_program(orbcade 6 game)
  install(FILES desktop/orbcade.desktop desktop/orbcade-invite.desktop
          DESTINATION ${data}/applications COMPONENT game)
  install(FILES desktop/orbcade.svg DESTINATION ${data}/icons/hicolor/scalable/apps COMPONENT game)
  install(FILES desktop/orbcade.xml DESTINATION ${data}/mime/packages COMPONENT game)
endif()

include(RulesPackage.cmake)
