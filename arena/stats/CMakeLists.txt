add_library(outlast_stats STATIC
  ab.c count.c fanout.c figures.c interval.c labels.c merge.c roster.c standings.c stats.c table.c
  totals.c totals_json.c)
target_link_libraries(outlast_stats PUBLIC outlast_arena_common outlast_protocol)
