// The standings of a recording. Each of its games is counted apart, and they are pooled only if
// they are battles of one experiment.
#ifndef OUTLAST_ARENA_REPORT_STANDINGS_H
#define OUTLAST_ARENA_REPORT_STANDINGS_H

#include "arena/results/stats.h"

typedef struct OlRecordedGames OlRecordedGames;

OlRecordedGames *ol_games_create(void);
void ol_games_destroy(OlRecordedGames *games);

OlRecordSink ol_games_sink(OlRecordedGames *games);

// The statistics of all finished games. NULL, with `*reason`, if there are none or they differ.
const OlStats *ol_games_pooled(const OlRecordedGames *games, const char **reason);

// Both also say what a reader must know of each game, such as that it lacks its start.
void ol_games_print(const OlRecordedGames *games, FILE *out);
void ol_games_write_html(const OlRecordedGames *games, FILE *out);

#endif
