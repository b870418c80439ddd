find_package(Threads REQUIRED)

add_library(outlast_processes STATIC jars.c logs.c processes.c)
target_link_libraries(outlast_processes PUBLIC outlast_arena_common outlast_client Threads::Threads)

# arena/battle builds this target and runs it.
add_executable(outlast-battle
  booting.c bot_directory.c brain_directory.c command.c entrant.c entrants.c field.c health.c
  joining.c machine.c main.c options.c programs.c publish.c rumble.c rumble_files.c scorer.c series.c
  sockets.c sources.c standings.c tank_royale.c)
target_compile_definitions(outlast-battle PRIVATE _GNU_SOURCE OUTLAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(outlast-battle PRIVATE
  outlast_host outlast_net outlast_processes outlast_rumble outlast_simulator outlast_watch)
add_dependencies(outlast-battle outlast outlast-server)
if(TARGET outlast_classic)
  target_sources(outlast-battle PRIVATE robocode.c)
  target_link_libraries(outlast-battle PRIVATE outlast_classic)
endif()
