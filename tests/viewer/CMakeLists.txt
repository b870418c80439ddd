if(NOT OUTLAST_ARENA)
  return()
endif()

outlast_unit_test(hub outlast_net)
outlast_unit_test(watch outlast_watch)
outlast_unit_test(breakdown outlast_report)

# Debian's python3-websocket is for Debian's Python, whichever comes first on the PATH.
foreach(browser chromium firefox)
  foreach(page replay reading rumble live)
    outlast_python_test(${browser}_${page} /usr/bin/python3 test_${page}.py)
    set_property(TEST ${browser}_${page} APPEND PROPERTY ENVIRONMENT OUTLAST_BROWSER=${browser})
  endforeach()
endforeach()
