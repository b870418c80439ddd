add_library(outlast_training STATIC encounters.c loaded_game.c metrics.c playback.c sample_files.c samples.c)
target_link_libraries(outlast_training PUBLIC outlast_recording outlast_strategy)

add_executable(outlast-train main.c)
target_link_libraries(outlast-train PRIVATE outlast_training)
target_compile_definitions(outlast-train PRIVATE OL_TRAIN_SCRIPT="${PROJECT_SOURCE_DIR}/arena/train"
  OL_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
