if(NOT TARGET outlast_classic)
  outlast_skipped_tests("the classic venue is not built"
    classic_rules classic_team_rules classic_adapter classic_failures classic_teams classic_shield)
  return()
endif()

add_library(classic_testing STATIC probes.c referee.c)
target_link_libraries(classic_testing PUBLIC
  outlast_classic outlast_recording outlast_results PkgConfig::CMOCKA)
target_compile_definitions(classic_testing PUBLIC _GNU_SOURCE
  ADAPTER_JAR="${PROJECT_BINARY_DIR}/outlast-classic.jar" ROBOCODE_JAR="${ROBOCODE_JAR}")

outlast_unit_test(classic_rules classic_testing)
outlast_unit_test(classic_team_rules classic_testing)
add_executable(record_classic_fixtures EXCLUDE_FROM_ALL record_fixtures.c)
target_link_libraries(record_classic_fixtures PRIVATE classic_testing)

# tests/run installs Robocode.
if(EXISTS ${ROBOCODE_JAR})
  outlast_unit_test(classic_adapter classic_testing)
  outlast_unit_test(classic_failures classic_testing)
  outlast_unit_test(classic_teams classic_testing)
  outlast_unit_test(classic_shield classic_testing outlast_strategy)
  foreach(program test_classic_adapter test_classic_failures test_classic_teams
      test_classic_shield record_classic_fixtures)
    add_dependencies(${program} outlast_classic_jar)
  endforeach()
else()
  outlast_skipped_tests("classic Robocode is not installed"
    classic_adapter classic_failures classic_teams classic_shield)
endif()
