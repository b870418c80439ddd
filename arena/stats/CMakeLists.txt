add_library(outlast_stats STATIC
  count.c fanout.c figures.c interval.c merge.c roster.c standings.c stats.c stats_json.c table.c)
target_link_libraries(outlast_stats PUBLIC outlast_arena_common outlast_protocol)
