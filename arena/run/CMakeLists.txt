add_library(outlast_run OBJECT
  entrant.c entrants.c options.c programs.c publish.c rumble.c rumble_files.c scorer.c series.c
  sources.c standings.c)
target_compile_definitions(outlast_run PRIVATE _GNU_SOURCE)
target_link_libraries(outlast_run PUBLIC outlast_processes outlast_simulator outlast_watch)
