#include "stats.h"

#include "arena/system/memory.h"
#include "count.h"
#include "figures.h"
#include "merge.h"
#include "table.h"
#include "totals_json.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct OlStats {
    OlTotals totals;
    OlCount *count; // the battle under way, or NULL
    bool seeded;
    uint64_t seed;
};

OlStats *ol_stats_create(const char *venue) {
    OlStats *stats = ol_array(1, sizeof *stats);
    stats->totals = ol_totals_create(venue, "");
    return stats;
}

void ol_stats_destroy(OlStats *stats) {
    if (stats) {
        ol_count_destroy(stats->count);
        ol_totals_free(&stats->totals);
        free(stats);
    }
}

static void game_started(void *context, const OlGameRecord *game) {
    OlStats *stats = context;
    ol_count_destroy(stats->count);
    stats->count = ol_count_create(game);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    const OlStats *stats = context;
    if (stats->count) {
        ol_count_turn(stats->count, turn);
    }
}

static void round_ended(void *context, const OlResults *results) {
    const OlStats *stats = context;
    if (stats->count) {
        ol_count_round(stats->count, results);
    }
}

static void game_ended(void *context, const OlResults *results) {
    OlStats *stats = context;
    if (stats->count) {
        ol_totals_add(&stats->totals,
                      ol_count_finish(stats->count, results, stats->seeded ? &stats->seed : NULL));
        ol_count_destroy(stats->count);
        stats->count = NULL;
        stats->seeded = false;
    }
}

OlRecordSink ol_stats_sink(OlStats *stats) {
    return (OlRecordSink){stats, game_started, turn_played, round_ended, game_ended};
}

void ol_stats_set_seed(OlStats *stats, uint64_t seed) {
    stats->seeded = true;
    stats->seed = seed;
}

void ol_stats_set_settings(OlStats *stats, const char *settings) {
    free(stats->totals.settings);
    stats->totals.settings = ol_must(strdup(settings));
}

void ol_stats_set_checksum(OlStats *stats, int side, const char *checksum) {
    assert(side >= 0 && side < stats->totals.row_count);
    OlSide *row = &stats->totals.rows[side].side;
    snprintf(row->checksum, sizeof row->checksum, "%s", checksum);
}

void ol_stats_add(OlStats *into, const OlStats *from) {
    ol_totals_add(&into->totals, &from->totals);
}

bool ol_stats_merge(OlStats *into, const OlStats *from, OlError *error) {
    if (!ol_can_merge(&into->totals, &from->totals, error)) {
        return false;
    }
    ol_stats_add(into, from);
    return true;
}

const OlTotals *ol_stats_totals(const OlStats *stats) { return &stats->totals; }

int ol_stats_battle_count(const OlStats *stats) { return stats->totals.battles.count; }

double ol_stats_our_share(const OlStats *stats, int battle) {
    const OlSample *sample = &stats->totals.battles.items[battle];
    const OlOutcome *ours = ol_sample_outcome(sample, ol_totals_our_row(&stats->totals));
    const double points = ol_sample_points(sample);
    return points > 0 ? 100 * (ours ? ours->score : 0) / points : 100.0 / sample->outcome_count;
}

void ol_stats_print(const OlStats *stats, FILE *out) {
    cJSON *json = ol_stats_to_json(stats);
    ol_print_results(json, out);
    cJSON_Delete(json);
}

bool ol_stats_save(const OlStats *stats, const char *path) {
    return ol_save_json(ol_stats_to_json(stats), path);
}

cJSON *ol_stats_to_json(const OlStats *stats) {
    OlStanding *standings = ol_standings_by_score(&stats->totals);
    cJSON *json = ol_totals_to_json(&stats->totals, standings, false);
    free(standings);
    return json;
}

OlStats *ol_stats_from_json(const cJSON *json, OlError *error) {
    OlJsonReader reader = {0};
    OlStats *stats = ol_array(1, sizeof *stats);
    stats->totals = ol_totals_from_json(&reader, json);
    if (reader.failed) {
        ol_fail(error, "it is not a run's statistics: %s", reader.problem);
        ol_stats_destroy(stats);
        return NULL;
    }
    return stats;
}
