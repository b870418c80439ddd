add_library(outlast_training STATIC adam.c fit.c hazards.c loaded_game.c metrics.c playback.c samples.c)
target_link_libraries(outlast_training PUBLIC outlast_recording outlast_strategy)

add_executable(outlast-train main.c)
target_link_libraries(outlast-train PRIVATE outlast_training)
