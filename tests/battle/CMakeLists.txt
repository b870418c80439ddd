if(NOT OUTLAST_ARENA)
  return()
endif()

# battle_test(NAME FILE) registers the Python tests in test_FILE.py.
function(battle_test name file)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${ARGN} python3 -B -m unittest test_${file})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "OUTLAST_BUILD=${PROJECT_BINARY_DIR};ROBOCODE_JAR=${ROBOCODE_JAR}")
endfunction()

battle_test(battle battle)
battle_test(battle_faults faults)
battle_test(battle_series series)
battle_test(python_api python_api)
battle_test(official_battle official sh -c [[test "$TANK_ROYALE_JARS" && exec "$@" || exit 77]] sh)
set_tests_properties(official_battle PROPERTIES SKIP_RETURN_CODE 77)

# tests/run installs Robocode.
if(TARGET outlast_classic)
  battle_test(classic_command robocode)
  if(NOT EXISTS ${ROBOCODE_JAR})
    set_tests_properties(classic_command PROPERTIES DISABLED ON)
  endif()
endif()
