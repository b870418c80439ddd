#include "arena/common/memory.h"
#include "ledger.h"

#include <stdlib.h>
#include <string.h>

OlStats *ol_stats_create(const char *venue) {
    OlStats *stats = ol_array(1, sizeof *stats);
    stats->venue = ol_must(strdup(venue));
    stats->settings = ol_must(strdup(""));
    return stats;
}

static void free_samples(OlSample *samples, int count) {
    for (int i = 0; i < count; i++) {
        free(samples[i].outcomes);
    }
    free(samples);
}

void ol_stats_destroy(OlStats *stats) {
    if (stats) {
        ol_count_destroy(stats->count);
        free_samples(stats->battles, stats->battle_count);
        free_samples(stats->blocks, stats->block_count);
        free(stats->rows);
        free(stats->venue);
        free(stats->settings);
        free(stats);
    }
}

void ol_stats_set_seed(OlStats *stats, uint64_t seed) {
    stats->next_seeded = true;
    stats->next_seed = seed;
}

void ol_stats_set_settings(OlStats *stats, const char *settings) {
    free(stats->settings);
    stats->settings = ol_must(strdup(settings));
}

int ol_stats_battle_count(const OlStats *stats) { return stats->battle_count; }

double ol_ledger_rounds(const OlStats *stats) {
    double rounds = 0;
    for (int i = 0; i < stats->battle_count; i++) {
        rounds += stats->battles[i].rounds;
    }
    return rounds;
}

int ol_ledger_add_row(OlStats *stats, const OlSide *side) {
    stats->rows = ol_grow(stats->rows, stats->row_count, sizeof *stats->rows);
    stats->rows[stats->row_count] = (OlRow){.side = *side};
    return stats->row_count++;
}

OlSample *ol_ledger_add_sample(OlSample **samples, int *count, int row_count) {
    *samples = ol_grow(*samples, *count, sizeof **samples);
    OlSample *sample = &(*samples)[(*count)++];
    *sample =
        (OlSample){.outcomes = ol_array(row_count, sizeof(OlOutcome)), .outcome_count = row_count};
    return sample;
}

int ol_ledger_find_row(const OlStats *stats, const OlSide *side) {
    for (int i = 0; i < stats->row_count; i++) {
        const OlSide *known = &stats->rows[i].side;
        if (known->ours == side->ours && strcmp(known->name, side->name) == 0) {
            return i;
        }
    }
    return -1;
}

// Returns the row that took it.
static int add_tallies(OlStats *into, const OlRow *row) {
    const int known = ol_ledger_find_row(into, &row->side);
    const int index = known >= 0 ? known : ol_ledger_add_row(into, &row->side);
    double *sums = into->rows[index].tallies;
    for (int i = 0; i < OL_TALLY_COUNT; i++) {
        sums[i] = i == OL_TALLY_LONGEST_STILL ? ol_max(sums[i], row->tallies[i])
                                              : sums[i] + row->tallies[i];
    }
    return index;
}

static void copy_sample(OlSample *to, const OlSample *from, const int *new_rows) {
    to->seeded = from->seeded;
    to->seed = from->seed;
    to->rounds = from->rounds;
    for (int i = 0; i < from->outcome_count; i++) {
        to->outcomes[new_rows[i]] = from->outcomes[i];
    }
}

void ol_stats_add(OlStats *into, const OlStats *from) {
    int *new_rows = ol_array(from->row_count, sizeof *new_rows);
    for (int i = 0; i < from->row_count; i++) {
        new_rows[i] = add_tallies(into, &from->rows[i]);
    }
    if (into->battle_count == 0 && from->battle_count > 0) {
        memcpy(into->game, from->game, sizeof into->game);
        for (int i = 0; i < from->block_count; i++) {
            copy_sample(ol_ledger_add_sample(&into->blocks, &into->block_count, into->row_count),
                        &from->blocks[i], new_rows);
        }
    }
    for (int i = 0; i < from->battle_count; i++) {
        copy_sample(ol_ledger_add_sample(&into->battles, &into->battle_count, into->row_count),
                    &from->battles[i], new_rows);
    }
    into->turns += from->turns;
    free(new_rows);
}
