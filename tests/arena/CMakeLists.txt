if(NOT OUTLAST_ARENA)
  return()
endif()
find_package(ZLIB REQUIRED)

add_library(arena_callers STATIC callers.c)
target_link_libraries(arena_callers PUBLIC outlast_host outlast_net outlast_processes)

add_library(arena_proof STATIC
  proof/compare.c proof/coverage.c proof/record.c proof/replay.c proof/stunts.c)
target_link_libraries(arena_proof PUBLIC arena_callers outlast_hosted ZLIB::ZLIB)
add_executable(prove proof/main.c)
target_link_libraries(prove PRIVATE arena_proof)

add_library(arena_stage STATIC stage.c)
target_compile_definitions(arena_stage PUBLIC BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(arena_stage PUBLIC arena_callers PkgConfig::CMOCKA)
add_dependencies(arena_stage outlast-server)

outlast_unit_test(engine outlast_engine)
outlast_unit_test(official_games arena_proof)
outlast_unit_test(server arena_stage)
outlast_unit_test(server_mishaps arena_stage)
outlast_unit_test(team_messages arena_stage)

set(battles python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_battle.py ${PROJECT_BINARY_DIR})
add_test(NAME battle COMMAND ${battles} Practice)
add_test(NAME python_api COMMAND ${battles} PythonApi)
add_test(NAME official_battle COMMAND ${battles} Official)
add_test(NAME official_proof COMMAND prove 2)
set_tests_properties(official_battle official_proof PROPERTIES SKIP_RETURN_CODE 77)
