#include "totals.h"

#include "arena/system/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

OlTotals ol_totals_create(const char *venue, const char *settings) {
    return (OlTotals){.venue = ol_must(strdup(venue)), .settings = ol_must(strdup(settings))};
}

static void free_samples(OlSamples samples) {
    for (int i = 0; i < samples.count; i++) {
        free(samples.items[i].outcomes);
        free(samples.items[i].outlived);
    }
    free(samples.items);
}

void ol_totals_free(OlTotals *totals) {
    free_samples(totals->battles);
    free_samples(totals->blocks);
    free(totals->rows);
    free(totals->venue);
    free(totals->settings);
}

int ol_totals_add_row(OlTotals *totals, const OlSide *side) {
    totals->rows = ol_grow(totals->rows, totals->row_count, sizeof *totals->rows);
    totals->rows[totals->row_count] = (OlRow){.side = *side};
    return totals->row_count++;
}

int ol_totals_find_row(const OlTotals *totals, const OlSide *side) {
    for (int i = 0; i < totals->row_count; i++) {
        const OlSide *known = &totals->rows[i].side;
        if (known->ours == side->ours && strcmp(known->name, side->name) == 0) {
            return i;
        }
    }
    return -1;
}

int ol_totals_our_row(const OlTotals *totals) {
    for (int i = 0; i < totals->row_count; i++) {
        if (totals->rows[i].side.ours) {
            return i;
        }
    }
    return -1;
}

// Returns the row that took it.
static int add_row(OlTotals *into, const OlRow *row) {
    const int known = ol_totals_find_row(into, &row->side);
    const int index = known >= 0 ? known : ol_totals_add_row(into, &row->side);
    OlRow *sum = &into->rows[index];
    if (!sum->side.checksum[0]) {
        memcpy(sum->side.checksum, row->side.checksum, sizeof sum->side.checksum);
    }
    for (int i = 0; i < OL_TALLY_COUNT; i++) {
        sum->tallies[i] = i == OL_TALLY_LONGEST_STILL ? ol_max(sum->tallies[i], row->tallies[i])
                                                      : sum->tallies[i] + row->tallies[i];
    }
    for (int i = 0; i < OL_FAULT_KINDS; i++) {
        if (sum->faults[i].battles == 0) {
            sum->faults[i] = row->faults[i];
        } else {
            sum->faults[i].battles += row->faults[i].battles;
        }
    }
    return index;
}

static void add_samples(OlSamples *into, OlSamples from, const int *new_rows) {
    for (const OlSample *old = from.items; old < from.items + from.count; old++) {
        OlSample *sample = ol_samples_add(into, old->outcome_count);
        sample->seeded = old->seeded;
        sample->seed = old->seed;
        sample->rounds = old->rounds;
        for (int i = 0; i < old->outcome_count; i++) {
            sample->outcomes[i] = old->outcomes[i];
            sample->outcomes[i].row = new_rows[old->outcomes[i].row];
        }
        if (old->outlived) {
            const int pairs = ol_pair_count(old->outcome_count);
            sample->outlived = ol_array(pairs, sizeof(double));
            memcpy(sample->outlived, old->outlived, (size_t)pairs * sizeof(double));
        }
    }
}

void ol_totals_add(OlTotals *into, const OlTotals *from) {
    int *new_rows = ol_array(from->row_count, sizeof *new_rows);
    for (int i = 0; i < from->row_count; i++) {
        new_rows[i] = add_row(into, &from->rows[i]);
    }
    if (into->battles.count == 0 && from->battles.count > 0) {
        memcpy(into->game, from->game, sizeof into->game);
        add_samples(&into->blocks, from->blocks, new_rows);
    }
    add_samples(&into->battles, from->battles, new_rows);
    into->turns += from->turns;
    free(new_rows);
}

double ol_totals_rounds(const OlTotals *totals) {
    double rounds = 0;
    for (int i = 0; i < totals->battles.count; i++) {
        rounds += totals->battles.items[i].rounds;
    }
    return rounds;
}

OlSample *ol_samples_add(OlSamples *samples, int outcome_count) {
    samples->items = ol_grow(samples->items, samples->count, sizeof *samples->items);
    OlSample *sample = &samples->items[samples->count++];
    *sample = (OlSample){.outcomes = ol_array(outcome_count, sizeof(OlOutcome)),
                         .outcome_count = outcome_count};
    return sample;
}

const OlOutcome *ol_sample_outcome(const OlSample *sample, int row) {
    for (int i = 0; i < sample->outcome_count; i++) {
        if (sample->outcomes[i].row == row) {
            return &sample->outcomes[i];
        }
    }
    return NULL;
}

double ol_sample_points(const OlSample *sample) {
    double points = 0;
    for (int i = 0; i < sample->outcome_count; i++) {
        points += sample->outcomes[i].score;
    }
    return points;
}

double ol_sample_outlived(const OlSample *sample, int outcome, int other) {
    assert(outcome != other && outcome < sample->outcome_count && other < sample->outcome_count);
    if (sample->outcome_count == 2) {
        const OlOutcome *outcomes = sample->outcomes;
        return (sample->rounds + outcomes[outcome].last_alive - outcomes[other].last_alive) / 2;
    }
    return !sample->outlived ? NAN
           : outcome > other ? sample->outlived[ol_pair_count(outcome) + other]
                             : sample->rounds - sample->outlived[ol_pair_count(other) + outcome];
}
