if(NOT OUTLAST_ARENA)
  return()
endif()
find_package(ZLIB REQUIRED)

add_library(arena_clients STATIC clients.c)
target_link_libraries(arena_clients PUBLIC outlast_host outlast_tank_royale)

add_library(arena_proof STATIC
  proof/compare.c proof/coverage.c proof/record.c proof/replay.c proof/test_bots.c)
target_link_libraries(arena_proof PUBLIC arena_clients outlast_hosted ZLIB::ZLIB)
add_executable(prove proof/main.c)
target_link_libraries(prove PRIVATE arena_proof)

add_library(arena_fixture STATIC fixture.c)
target_compile_definitions(arena_fixture PUBLIC BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(arena_fixture PUBLIC arena_clients PkgConfig::CMOCKA)
add_dependencies(arena_fixture outlast-server)

outlast_unit_test(engine outlast_engine)
outlast_unit_test(official_games arena_proof)
outlast_unit_test(processes outlast_processes)
outlast_unit_test(server arena_fixture)
outlast_unit_test(server_bad_clients arena_fixture)
outlast_unit_test(team_messages arena_fixture)

add_test(NAME official_proof COMMAND prove 2)
set_tests_properties(official_proof PROPERTIES SKIP_RETURN_CODE 77)
