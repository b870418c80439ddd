add_library(client_probe STATIC server_messages.c probe.c)
target_link_libraries(client_probe PUBLIC outlast_client outlast_strategy PkgConfig::CMOCKA)
outlast_unit_test(session client_probe)
outlast_unit_test(kit outlast_strategy)

# Holds the example to the project's warnings and linters.
set(example ${PROJECT_SOURCE_DIR}/bot/example)
add_library(example_bot OBJECT ${example}/bot.c ${example}/orbit.c)
target_link_libraries(example_bot PRIVATE outlast_client outlast_strategy)

if(NOT OUTLAST_ARENA OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  outlast_skipped_tests("tests of the bot's process need Linux and the arena" bot_process)
  return()
endif()

target_sources(example_bot PRIVATE ${example}/sim.c)
target_link_libraries(example_bot PRIVATE outlast_sim)

add_executable(probe_bot probe_bot.c)
target_link_libraries(probe_bot PRIVATE client_probe)
configure_file(${example}/bot.json ${PROJECT_BINARY_DIR}/tests/probe_bot.json COPYONLY)

find_package(OpenSSL REQUIRED)
add_library(client_peer STATIC peer.c)
target_link_libraries(client_peer PUBLIC OpenSSL::SSL outlast_processes)

add_library(client_process STATIC bot_process.c)
target_link_libraries(client_process PUBLIC client_peer client_probe test_shell)
add_dependencies(client_process probe_bot outlast_bots)
foreach(name addresses build_config config connection replay weights_file)
  outlast_unit_test(${name} client_process)
endforeach()
target_compile_definitions(test_build_config PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}")

list(JOIN sanitizers " " flags)
add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR} "${flags}")
add_test(NAME fetch_content COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch_content.sh)
set_tests_properties(fetch_content PROPERTIES SKIP_RETURN_CODE 77)
