// From tallies to estimates. Rounds of one battle depend on each other, since bots learn as they
// play, so the unit of every interval is a battle.
#include "arena/common/memory.h"
#include "ledger.h"

#include <stdlib.h>

typedef struct Samples {
    const OlSample *items;
    int count;
} Samples;

// A lone battle has nothing to be compared with but itself, block of rounds against block.
static Samples samples_of(const OlStats *stats) {
    return stats->battle_count == 1 && stats->block_count > 0
               ? (Samples){stats->blocks, stats->block_count}
               : (Samples){stats->battles, stats->battle_count};
}

static OlOutcome outcome_of(const OlSample *sample, int row) {
    return row >= 0 && row < sample->outcome_count ? sample->outcomes[row] : (OlOutcome){0};
}

static double all_points(const OlSample *sample) {
    double points = 0;
    for (int i = 0; i < sample->outcome_count; i++) {
        points += sample->outcomes[i].score;
    }
    return points;
}

static int our_row(const OlStats *stats) {
    for (int i = 0; i < stats->row_count; i++) {
        if (stats->rows[i].side.ours) {
            return i;
        }
    }
    return -1;
}

static OlEstimate percent(OlEstimate part) {
    return (OlEstimate){100 * part.value, part.low < 0 ? 0 : 100 * part.low,
                        part.high > 1 ? 100 : 100 * part.high};
}

static OlStanding standing_of(const OlStats *stats, int row) {
    const Samples samples = samples_of(stats);
    const int ours = our_row(stats);
    OlRatio share = {0}, last_alive = {0}, ours_ratio = {0};
    for (const OlSample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const OlOutcome outcome = outcome_of(sample, row);
        ol_ratio_add(&share, outcome.score, all_points(sample));
        if (outcome.played) {
            ol_ratio_add(&last_alive, outcome.last_alive, sample->rounds);
        }
        if (outcome.played && row != ours && outcome_of(sample, ours).played) {
            ol_ratio_add(&ours_ratio, outcome_of(sample, ours).score, outcome.score);
        }
    }
    const double *tallies = stats->rows[row].tallies;
    const double rounds = tallies[OL_TALLY_ROUNDS], shots = tallies[OL_TALLY_SHOTS];
    return (OlStanding){
        .row = &stats->rows[row],
        .index = row,
        .share = percent(ol_ratio_estimate(&share)),
        .last_alive_rate = percent(ol_rate_estimate(&last_alive)),
        .ours_ratio = ol_factor_estimate(&ours_ratio),
        .mean_place = rounds > 0 ? tallies[OL_TALLY_PLACES] / rounds : NAN,
        .hit_rate = shots > 0 ? 100 * tallies[OL_TALLY_HITS] / shots : NAN,
    };
}

static int best_first(const void *left, const void *right) {
    const OlStanding *a = left, *b = right;
    const double lead = a->row->tallies[OL_TALLY_SCORE] - b->row->tallies[OL_TALLY_SCORE];
    return lead > 0 ? -1 : lead < 0 ? 1 : a->index - b->index;
}

OlStanding *ol_standings(const OlStats *stats) {
    OlStanding *standings = ol_array(stats->row_count, sizeof *standings);
    for (int i = 0; i < stats->row_count; i++) {
        standings[i] = standing_of(stats, i);
    }
    qsort(standings, (size_t)stats->row_count, sizeof *standings, best_first);
    return standings;
}

OlEstimate ol_ours_to_field(const OlStats *stats) {
    const Samples samples = samples_of(stats);
    OlRatio ratio = {0};
    for (const OlSample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const OlOutcome ours = outcome_of(sample, our_row(stats));
        int others = -1;
        for (int i = 0; i < sample->outcome_count; i++) {
            others += sample->outcomes[i].played;
        }
        if (ours.played && others > 0) {
            ol_ratio_add(&ratio, ours.score, (all_points(sample) - ours.score) / others);
        }
    }
    return ol_factor_estimate(&ratio);
}

double ol_stats_our_share(const OlStats *stats, int battle) {
    const OlSample *sample = &stats->battles[battle];
    const double points = all_points(sample);
    return points > 0 ? 100 * outcome_of(sample, our_row(stats)).score / points
                      : 100.0 / sample->outcome_count;
}
