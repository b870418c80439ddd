#include "standings.h"

#include "arena/system/memory.h"

#include <stdlib.h>

typedef struct Ratios {
    OlRatio share, last_alive, ours;
} Ratios;

// A lone battle gets its intervals from blocks of its rounds, unless it ended before the last.
static OlSamples samples_of(const OlTotals *totals) {
    const OlSamples blocks = totals->blocks;
    const bool whole = blocks.count > 0 && blocks.items[blocks.count - 1].rounds > 0;
    return totals->battles.count == 1 && whole ? blocks : totals->battles;
}

// By row. The caller frees the array.
static Ratios *sum_ratios(const OlTotals *totals) {
    const OlSamples samples = samples_of(totals);
    const int our_row = ol_totals_our_row(totals);
    Ratios *ratios = ol_array(totals->row_count, sizeof *ratios);
    OlRatio all = {0};
    for (const OlSample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const double points = ol_sample_points(sample);
        const OlOutcome *ours = ol_sample_outcome(sample, our_row);
        ol_ratio_add(&all, 0, points);
        for (int i = 0; i < sample->outcome_count; i++) {
            const OlOutcome *outcome = &sample->outcomes[i];
            ol_ratio_add(&ratios[outcome->row].share, outcome->score, points);
            ol_ratio_add(&ratios[outcome->row].last_alive, outcome->last_alive, sample->rounds);
            if (ours && outcome != ours) {
                ol_ratio_add(&ratios[outcome->row].ours, ours->score, outcome->score);
            }
        }
    }
    // A share is of all points, those of the battles that the side was not in too.
    for (int row = 0; row < totals->row_count; row++) {
        ratios[row].share.count = all.count;
        ratios[row].share.bottom = all.bottom;
        ratios[row].share.bottom_squared = all.bottom_squared;
    }
    return ratios;
}

static OlEstimate percent(OlEstimate part) {
    return (OlEstimate){100 * part.value, part.low < 0 ? 0 : 100 * part.low,
                        part.high > 1 ? 100 : 100 * part.high};
}

OlStanding *ol_standings(const OlTotals *totals) {
    Ratios *ratios = sum_ratios(totals);
    OlStanding *standings = ol_array(totals->row_count, sizeof *standings);
    for (int row = 0; row < totals->row_count; row++) {
        const double *tallies = totals->rows[row].tallies;
        const double rounds = tallies[OL_TALLY_ROUNDS], shots = tallies[OL_TALLY_SHOTS];
        standings[row] = (OlStanding){
            .row = &totals->rows[row],
            .index = row,
            .share = percent(ol_ratio_estimate(&ratios[row].share)),
            .last_alive_rate = percent(ol_rate_estimate(&ratios[row].last_alive)),
            .ours_ratio = ol_factor_estimate(&ratios[row].ours),
            .mean_place = rounds > 0 ? tallies[OL_TALLY_PLACES] / rounds : NAN,
            .hit_rate = shots > 0 ? 100 * tallies[OL_TALLY_HITS] / shots : NAN,
        };
    }
    free(ratios);
    return standings;
}

static int by_score(const void *left, const void *right) {
    const OlStanding *a = left, *b = right;
    const double lead = a->row->tallies[OL_TALLY_SCORE] - b->row->tallies[OL_TALLY_SCORE];
    return lead > 0 ? -1 : lead < 0 ? 1 : a->index - b->index;
}

OlStanding *ol_standings_by_score(const OlTotals *totals) {
    OlStanding *standings = ol_standings(totals);
    qsort(standings, (size_t)totals->row_count, sizeof *standings, by_score);
    return standings;
}

OlEstimate ol_ours_to_field(const OlTotals *totals) {
    const OlSamples samples = samples_of(totals);
    const int our_row = ol_totals_our_row(totals);
    OlRatio ratio = {0};
    for (const OlSample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        const OlOutcome *ours = ol_sample_outcome(sample, our_row);
        const int others = sample->outcome_count - 1;
        if (ours && others > 0) {
            ol_ratio_add(&ratio, ours->score, (ol_sample_points(sample) - ours->score) / others);
        }
    }
    return ol_factor_estimate(&ratio);
}
