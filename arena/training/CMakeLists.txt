add_library(outlast_training STATIC encounters.c loaded_game.c metrics.c playback.c sample_files.c samples.c)
target_link_libraries(outlast_training PUBLIC outlast_recording outlast_strategy)
