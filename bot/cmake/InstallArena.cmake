# Installs the simulator as Outlast::simulator, with the arena's libraries that it links. They have
# an export of their own, so that a bot needs none of their dependencies.
function(outlast_install_simulator)
  set(installed outlast_core outlast_strategy outlast_protocol outlast_client)
  set(waiting outlast_sim)
  while(waiting)
    list(POP_FRONT waiting library)
    if(library MATCHES "^outlast_" AND NOT library IN_LIST installed)
      list(APPEND installed ${library})
      install(TARGETS ${library} EXPORT OutlastSimulatorTargets)
      get_target_property(linked ${library} LINK_LIBRARIES)
      list(APPEND waiting ${linked})
    endif()
  endwhile()
  set_property(TARGET outlast_sim PROPERTY EXPORT_NAME simulator)
  install(EXPORT OutlastSimulatorTargets NAMESPACE Outlast::
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Outlast)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/arena/programs/include/ TYPE INCLUDE)
endfunction()

# Each tool prints its own manual page, so a cross-build without an emulator has none.
function(outlast_install_tools)
  foreach(tool outlast-battle outlast-sim outlast-server outlast-report)
    install(TARGETS ${tool})
    if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
      set(page ${PROJECT_BINARY_DIR}/${tool}.1)
      add_custom_command(OUTPUT ${page} COMMAND ${tool} --help=man > ${page} DEPENDS ${tool} VERBATIM)
      list(APPEND pages ${page})
    endif()
  endforeach()
  add_custom_target(outlast_manual_pages ALL DEPENDS ${pages})
  install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/outlast-classic.jar
    DESTINATION ${CMAKE_INSTALL_DATADIR}/outlast OPTIONAL)
endfunction()

# The arena's targets do not exist yet.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL outlast_install_tools)
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL outlast_install_simulator)
