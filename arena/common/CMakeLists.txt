add_library(outlast_arena_common STATIC arguments.c game_types.c memory.c output.c)
target_link_libraries(outlast_arena_common PUBLIC outlast_protocol)
