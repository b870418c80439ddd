// A rumble: battles between line-ups drawn from a pool, and their results. It plays nothing
// itself. Not for two threads at once.
#ifndef OUTLAST_ARENA_RUMBLE_H
#define OUTLAST_ARENA_RUMBLE_H

#include "arena/results/labels.h"
#include "arena/results/stats.h"

enum { OL_MAX_POOL = 2000, OL_MAX_RUMBLE_BATTLES = 1000000 };

typedef struct OlRumbleSetup {
    const char *venue, *game, *settings; // as in the statistics
    uint64_t seed;
    int sides;   // in a battle; a smaller pool plays whole
    int rounds;  // of a battle
    int battles; // 0 for one duel of each pair, or else about three meetings of each
    // After ol_label_entries. Line-ups depend on the order and the number of the pool's entries.
    // Those that are passed over come last, and are not in the pool.
    const OlEntry *entries;
    int entry_count;
    bool has_subject; // entry 0 is then in every line-up, and the rest are the pool
} OlRumbleSetup;

// How many entries are not passed over.
int ol_drawn_entries(const OlRumbleSetup *setup);

typedef struct OlRumble OlRumble;

// Copies the setup. NULL, with the reason in `error`, if there are too few or too many entries.
OlRumble *ol_rumble_create(const OlRumbleSetup *setup, OlError *error);
void ol_rumble_destroy(OlRumble *rumble); // accepts NULL

// With `sides` and `battles` as they came out.
const OlRumbleSetup *ol_rumble_setup(const OlRumble *rumble);

// Fills in the entries that play a battle, counted from 0, the subject first, and returns how many.
// 0 if there is nothing to play: it is counted already, or it was a duel of a bot that is left out.
// In a larger line-up the seed picks another for that bot's seat, and no other seat changes.
int ol_rumble_lineup(const OlRumble *rumble, int battle, int entries[OL_MAX_BOTS]);

// How many battles are counted, and how many are still to play.
int ol_rumble_played(const OlRumble *rumble);
int ol_rumble_remaining(const OlRumble *rumble);

// Counts a battle; they may come in any order. `stats` holds that one battle, with each side named
// by its entry's label. `recording` is a path, or NULL. False, with the reason in `error`, if a
// side is no entry or the battle is counted already.
bool ol_rumble_add(OlRumble *rumble, int battle, const OlStats *stats, const char *recording,
                   OlError *error);

// Takes an entry out of all later line-ups, of the ranking and of the others' APS.
void ol_rumble_leave_out(OlRumble *rumble, int entry, const char *cause);
const char *ol_rumble_left_out(const OlRumble *rumble, int entry); // the cause, or NULL

// Plans more battles, if it takes that for the entry to have one that is still to play.
void ol_rumble_find_seat(OlRumble *rumble, int entry);

// What has been counted. Row i is entry i.
const OlTotals *ol_rumble_totals(const OlRumble *rumble);

typedef struct OlRumbleBattle {
    int number;            // from 0
    const char *recording; // or NULL
} OlRumbleBattle;

// One for each of the totals' battles, in their order.
const OlRumbleBattle *ol_rumble_battles(const OlRumble *rumble);

// Like ol_rumble_add, with one of `battles` for each battle in the totals.
bool ol_rumble_add_all(OlRumble *rumble, const OlRumbleBattle *battles, const OlTotals *totals,
                       OlError *error);

// Whether the venue, game, rounds, seed and size of the pool are the same. If not, `error` says how
// `theirs` differs.
bool ol_same_draw(const OlRumbleSetup *theirs, const OlRumbleSetup *ours, OlError *error);

// Likewise for one entry's name, version and contents.
bool ol_same_entry(const OlRumble *theirs, const OlRumble *ours, int entry, OlError *error);

#endif
