add_library(outlast_rumble STATIC aps.c compare.c draw.c ranking.c rumble.c saved.c)
target_link_libraries(outlast_rumble PUBLIC outlast_stats)
