// What an OlStats holds, for the files of this folder.
#ifndef OUTLAST_ARENA_LEDGER_H
#define OUTLAST_ARENA_LEDGER_H

#include "interval.h"
#include "roster.h"
#include "stats.h"

// All but the last add up from battle to battle. NAN is what the venue cannot observe.
typedef enum OlTally {
    OL_TALLY_SCORE,
    OL_TALLY_ROUNDS,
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
    OL_TALLY_DAMAGE_TAKEN,
    OL_TALLY_WALL_HITS,
    OL_TALLY_SKIPPED_TURNS,
    OL_TALLY_LONGEST_STILL,
    OL_TALLY_COUNT,
} OlTally;

typedef struct OlRow {
    OlSide side;
    double tallies[OL_TALLY_COUNT];
} OlRow;

typedef struct OlOutcome {
    bool played;
    double score, last_alive;
} OlOutcome;

// A battle or a block of its rounds: the unit that intervals treat as independent.
typedef struct OlSample {
    bool seeded;
    uint64_t seed;
    int rounds;
    OlOutcome *outcomes; // by row; rows that were added later have none
    int outcome_count;
} OlSample;

enum {
    OL_BLOCKS = 5,             // a lone battle's intervals come from this many runs of rounds
    OL_LEAST_BLOCK_ROUNDS = 2, // with fewer in a block, it has no intervals
};

struct OlStats {
    char *venue, *settings;
    char game[OL_NAME_BYTES]; // its type
    double turns;
    OlRow *rows;
    int row_count;
    OlSample *battles;
    int battle_count;
    OlSample *blocks; // of the first battle
    int block_count;

    bool next_seeded;
    uint64_t next_seed;
    struct OlCount *count; // the battle under way
};

// Each returns the index or the address of a zeroed newcomer.
int ol_ledger_add_row(OlStats *stats, const OlSide *side);
OlSample *ol_ledger_add_sample(OlSample **samples, int *count, int row_count);

int ol_ledger_find_row(const OlStats *stats, const OlSide *side); // -1 if there is none

void ol_count_destroy(struct OlCount *count); // accepts NULL

// A row with what follows from its tallies. Shares and rates are percentages.
typedef struct OlStanding {
    const OlRow *row;
    int index; // of the row
    OlEstimate share, last_alive_rate;
    OlEstimate ours_ratio; // our score over this row's, in the battles that both fought
    double mean_place, hit_rate;
} OlStanding;

// Best first. The caller frees the array.
OlStanding *ol_standings(const OlStats *stats);

// Our score over the mean of the others'.
OlEstimate ol_ours_to_field(const OlStats *stats);

double ol_ledger_rounds(const OlStats *stats);

#endif
