add_library(outlast_processes STATIC jars.c processes.c)
target_link_libraries(outlast_processes PUBLIC outlast_arena_common outlast_client)

# arena/battle builds this target and runs it.
add_executable(outlast-battle battle.c booting.c field.c joining.c main.c options.c stand_ins.c)
target_compile_definitions(outlast-battle PRIVATE OUTLAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(outlast-battle PRIVATE
  outlast_host outlast_net outlast_processes outlast_simulator)
add_dependencies(outlast-battle outlast outlast-server)
if(TARGET outlast_classic)
  target_sources(outlast-battle PRIVATE robocode.c)
  target_link_libraries(outlast-battle PRIVATE outlast_classic)
endif()
