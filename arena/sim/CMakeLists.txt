find_package(Threads REQUIRED)
add_library(outlast_simulator STATIC battle.c lineup.c pool.c series.c)
target_compile_definitions(outlast_simulator PUBLIC OUTLAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(outlast_simulator PUBLIC
  outlast_engine outlast_recording outlast_stats outlast_strategy Threads::Threads)

add_executable(outlast-sim ab_run.c main.c merge.c options.c run.c tune.c)
target_link_libraries(outlast-sim PRIVATE outlast_simulator)
