if(NOT OUTLAST_ARENA)
  return()
endif()

outlast_unit_test(hub outlast_net)
outlast_unit_test(breakdown outlast_report)

# Debian's selenium is for Debian's Python, whichever comes first on the PATH.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
foreach(suite Replay)
  string(TOLOWER browser_${suite} name)
  add_test(NAME ${name}
    COMMAND ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_player.py ${PROJECT_BINARY_DIR} ${suite})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
