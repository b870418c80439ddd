add_library(outlast_training STATIC adam.c film.c fit.c harvest.c hazards.c marking.c seat.c)
target_link_libraries(outlast_training PUBLIC outlast_recording outlast_strategy)

add_executable(outlast-train main.c)
target_link_libraries(outlast-train PRIVATE outlast_training)
