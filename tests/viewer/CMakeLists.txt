if(NOT OUTLAST_ARENA)
  return()
endif()

outlast_unit_test(hub outlast_net)
outlast_unit_test(watch outlast_watch)
outlast_unit_test(breakdown outlast_report)

# Debian's selenium is for Debian's Python, whichever comes first on the PATH.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
foreach(page replay rumble live)
  add_test(NAME browser_${page}
    COMMAND ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_${page}.py ${PROJECT_BINARY_DIR})
  set_tests_properties(browser_${page} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
