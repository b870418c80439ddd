// What has been counted of a run: a row for each side, and the scores of each battle.
#ifndef OUTLAST_ARENA_TOTALS_H
#define OUTLAST_ARENA_TOTALS_H

#include "roster.h"

#include <stdint.h>

// All but the last add up from battle to battle. NAN is what the venue cannot observe.
typedef enum OlTally {
    OL_TALLY_SCORE,
    OL_TALLY_ROUNDS,
    OL_TALLY_MISSED_ROUNDS, // before a recording began; only the points include them
    OL_TALLY_LAST_ALIVE,
    OL_TALLY_SURVIVAL,
    OL_TALLY_LAST_SURVIVOR_BONUS,
    OL_TALLY_BULLET_DAMAGE,
    OL_TALLY_BULLET_KILL_BONUS,
    OL_TALLY_RAM_DAMAGE,
    OL_TALLY_RAM_KILL_BONUS,
    OL_TALLY_FIRST_PLACES,
    OL_TALLY_PLACES,
    OL_TALLY_SHOTS,
    OL_TALLY_HITS,
    OL_TALLY_FRIENDLY_HITS,
    OL_TALLY_FRIENDLY_POINTS, // the part of the score that is for harm to teammates
    OL_TALLY_DAMAGE_TAKEN,
    OL_TALLY_WALL_HITS,
    OL_TALLY_SKIPPED_TURNS,
    OL_TALLY_LONGEST_STILL,
    OL_TALLY_COUNT,
} OlTally;

// How often a side had one kind of fault.
typedef struct OlFaultCount {
    int battles;
    char cause[OL_CAUSE_BYTES]; // in the first of them
} OlFaultCount;

typedef struct OlRow {
    OlSide side;
    double tallies[OL_TALLY_COUNT];
    OlFaultCount faults[OL_FAULT_KINDS];
} OlRow;

typedef struct OlOutcome {
    int row;
    double score, last_alive;
} OlOutcome;

// A battle or a block of its rounds: the unit that intervals treat as independent.
typedef struct OlSample {
    bool seeded;
    uint64_t seed;
    int rounds;
    OlOutcome *outcomes; // of the sides that played
    int outcome_count;
    // For each pair of outcomes, in the order 1-0, 2-0, 2-1, 3-0 and so on: the rounds in which the
    // first outlived the second, a tie being half. NULL for blocks, duels and older files.
    double *outlived;
} OlSample;

static inline int ol_pair_count(int sides) { return sides * (sides - 1) / 2; }

typedef struct OlSamples {
    OlSample *items;
    int count;
} OlSamples;

typedef struct OlTotals {
    char *venue, *settings;
    char game[OL_NAME_BYTES]; // its type
    double turns;
    OlRow *rows;
    int row_count;
    OlSamples battles;
    OlSamples blocks; // of the first battle
} OlTotals;

OlTotals ol_totals_create(const char *venue, const char *settings);
void ol_totals_free(OlTotals *totals);

int ol_totals_add_row(OlTotals *totals, const OlSide *side);        // returns its index
int ol_totals_find_row(const OlTotals *totals, const OlSide *side); // -1 if there is none
int ol_totals_our_row(const OlTotals *totals);                      // likewise

// Adds the battles of `from`, and the rows that are new.
void ol_totals_add(OlTotals *into, const OlTotals *from);

double ol_totals_rounds(const OlTotals *totals);

// Appends a sample with that many zeroed outcomes.
OlSample *ol_samples_add(OlSamples *samples, int outcome_count);

const OlOutcome *ol_sample_outcome(const OlSample *sample, int row); // NULL if it did not play
double ol_sample_points(const OlSample *sample);                     // of all sides

// The rounds in which one of a battle's outcomes outlived another; NAN if that was not kept.
double ol_sample_outlived(const OlSample *sample, int outcome, int other);

#endif
