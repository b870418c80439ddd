add_library(outlast_results STATIC
  ab.c aps.c columns.c compare.c count.c csv.c draw.c fanout.c figures.c interval.c labels.c
  merge.c ranking.c roster.c rumble.c saved.c standings.c stats.c stored.c table.c totals.c totals_json.c)
target_link_libraries(outlast_results PUBLIC outlast_system outlast_client)
