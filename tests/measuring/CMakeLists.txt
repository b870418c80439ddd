if(NOT OUTLAST_ARENA)
  return()
endif()

add_library(measuring_support STATIC script.c)
target_link_libraries(measuring_support PUBLIC outlast_simulator test_shell)
add_dependencies(measuring_support outlast-sim outlast-report)

foreach(name intervals counting ranking merging recording simulator sim_command report)
  outlast_unit_test(${name} measuring_support)
endforeach()

outlast_unit_test(rumble measuring_support)

add_executable(record_script record_script.c)
target_link_libraries(record_script PRIVATE measuring_support)
add_test(NAME official_replay
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/official_replay.sh ${PROJECT_BINARY_DIR})
set_tests_properties(official_replay PROPERTIES SKIP_RETURN_CODE 77)
