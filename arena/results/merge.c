#include "merge.h"

#include "arena/system/memory.h"

#include <outlast/random.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool ol_require_same(const char *what, const char *theirs, const char *ours, OlError *error) {
    return strcmp(theirs, ours) == 0 ||
           ol_fail(error, "its %s is \"%s\", not \"%s\"", what, theirs, ours);
}

bool ol_same_contents(const OlSide *theirs, const OlSide *ours, OlError *error) {
    return !theirs->checksum[0] || !ours->checksum[0] ||
           strcmp(theirs->checksum, ours->checksum) == 0 ||
           ol_fail(error, "its \"%s\" has other contents under the same name", theirs->name);
}

// Whether `ours` has every row of `theirs`, in the same version.
static bool has_rows(const OlTotals *ours, const OlTotals *theirs, OlError *error) {
    for (int i = 0; i < theirs->row_count; i++) {
        const OlSide *side = &theirs->rows[i].side;
        const int row = ol_totals_find_row(ours, side);
        if (row < 0) {
            return ol_fail(error, "the line-ups differ in \"%s\"", side->name);
        }
        char what[OL_LABEL_BYTES + 16];
        snprintf(what, sizeof what, "version of %s", side->name);
        if (!ol_require_same(what, side->version, ours->rows[row].side.version, error) ||
            !ol_same_contents(side, &ours->rows[row].side, error)) {
            return false;
        }
    }
    return true;
}

// Without a seed, a battle is known by its scores, which two real ones hardly ever share.
static uint64_t identity(const OlSample *battle) {
    uint64_t sum = 0; // the same in any order of the rows
    for (int i = 0; !battle->seeded && i < battle->outcome_count; i++) {
        sum += ol_random_bits(&(OlRandom){(uint64_t)llround(battle->outcomes[i].score)});
    }
    return battle->seeded ? battle->seed : sum;
}

static int ascending(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

OlBattleSet ol_battle_set(const OlTotals *totals) {
    const OlBattleSet set = {ol_array(totals->battles.count, sizeof(uint64_t)),
                             (size_t)totals->battles.count};
    for (size_t i = 0; i < set.count; i++) {
        set.keys[i] = identity(&totals->battles.items[i]);
    }
    qsort(set.keys, set.count, sizeof *set.keys, ascending);
    return set;
}

bool ol_is_among(uint64_t seed, OlBattleSet set) {
    return bsearch(&seed, set.keys, set.count, sizeof *set.keys, ascending) != NULL;
}

// The index of the first battle of `from` that `into` also has, or -1.
static int first_repeat(const OlTotals *into, const OlTotals *from) {
    const OlBattleSet known = ol_battle_set(into);
    int repeat = -1;
    for (int i = 0; i < from->battles.count && repeat < 0; i++) {
        repeat = ol_is_among(identity(&from->battles.items[i]), known) ? i : -1;
    }
    free(known.keys);
    return repeat;
}

bool ol_can_merge(const OlTotals *into, const OlTotals *from, OlError *error) {
    if (!ol_require_same("venue", from->venue, into->venue, error) ||
        !ol_require_same("game", from->game, into->game, error) ||
        !ol_require_same("setup", from->settings, into->settings, error) ||
        !has_rows(into, from, error) || !has_rows(from, into, error)) {
        return false;
    }
    const int repeat = first_repeat(into, from);
    return repeat < 0 ||
           ol_fail(error, "its battle %d is counted already; give every run its own seed",
                   repeat + 1);
}
