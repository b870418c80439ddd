if(NOT OUTLAST_ARENA)
  return()
endif()

outlast_unit_test(hub outlast_net)
outlast_unit_test(watch outlast_watch)
outlast_unit_test(breakdown outlast_report)

# Debian's selenium is for Debian's Python, whichever comes first on the PATH.
foreach(page replay rumble live)
  outlast_python_test(browser_${page} /usr/bin/python3 test_${page}.py)
endforeach()
