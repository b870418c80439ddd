# Battles between brains, for any of the arena's tools.
add_library(outlast_simulator STATIC battle.c brains.c jobs.c lineup.c series.c)
target_link_libraries(outlast_simulator
  PUBLIC outlast_engine outlast_recording outlast_results outlast_strategy Threads::Threads
  PRIVATE outlast_client)

# The command, as a library that can be given more brains.
add_library(outlast_sim STATIC ab_run.c merge.c options.c parameters.c run.c simulator.c tune.c)
target_include_directories(outlast_sim PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_options(outlast_sim INTERFACE -ffp-contract=off) # so that any brain replays
target_link_libraries(outlast_sim PUBLIC outlast_core PRIVATE outlast_simulator)

add_executable(outlast-sim main.c)
target_link_libraries(outlast-sim PRIVATE outlast_sim)
