// The statistics of a run of battles: one way to count, wherever they were fought.
#ifndef OUTLAST_ARENA_STATS_H
#define OUTLAST_ARENA_STATS_H

#include "bot/error.h"
#include "totals.h"

#include <stdint.h>
#include <stdio.h>

// A row stands for a bot or a whole team, and is known from battle to battle by its name. Namesakes
// become "NAME (2)" and so on in the order of the participants, ours first; so list them in the
// same order in every battle. Not for two threads at once: count apart, then merge.
typedef struct OlStats OlStats;

// `venue` is "simulator", "practice server", "official server", "classic Robocode" or "recording".
// Like all of the arena's counting, it ends the process when out of memory.
OlStats *ol_stats_create(const char *venue);
void ol_stats_destroy(OlStats *stats); // accepts NULL

// Each game that reaches game_ended counts as one battle; one that does not is left out.
OlRecordSink ol_stats_sink(OlStats *stats);

// Notes the seed of the next battle, by which a merge knows a battle that it already has.
void ol_stats_set_seed(OlStats *stats, uint64_t seed);

// Notes what was set on our brain. Runs with different settings do not merge.
void ol_stats_set_settings(OlStats *stats, const char *settings);

// Notes the contents of a side of the only battle. Sides are in the order of the participants.
void ol_stats_set_checksum(OlStats *stats, int side, const char *checksum);

// Adds the battles of `from`, which may have had other bots in them.
void ol_stats_add(OlStats *into, const OlStats *from);

// The same for another run of the same experiment. False, with the reason in `error`, if the venue,
// game, settings, bots or their versions or contents differ, or if a battle would count twice.
bool ol_stats_merge(OlStats *into, const OlStats *from, OlError *error);

const OlTotals *ol_stats_totals(const OlStats *stats);
int ol_stats_battle_count(const OlStats *stats);

// Our percentage of one battle's points, counting battles from 0. Even shares if nobody scored.
double ol_stats_our_share(const OlStats *stats, int battle);

// The standings table, best first.
void ol_stats_print(const OlStats *stats, FILE *out);

// Writes the JSON; "-" is the standard output. False, with errno set, if it cannot.
bool ol_stats_save(const OlStats *stats, const char *path);

// The same JSON as a tree, which the caller deletes, and back. NULL has its reason in `error`.
struct cJSON *ol_stats_to_json(const OlStats *stats);
OlStats *ol_stats_from_json(const struct cJSON *json, OlError *error);

#endif
