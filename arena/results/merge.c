#include "merge.h"

#include "arena/system/memory.h"

#include <outlast/random.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool ol_require_same(const char *what, const char *theirs, const char *ours, char *error,
                     size_t error_size) {
    if (strcmp(theirs, ours) == 0) {
        return true;
    }
    snprintf(error, error_size, "its %s is \"%s\", not \"%s\"", what, theirs, ours);
    return false;
}

// Whether `ours` has every row of `theirs`, in the same version.
static bool has_rows(const OlTotals *ours, const OlTotals *theirs, char *error, size_t error_size) {
    for (int i = 0; i < theirs->row_count; i++) {
        const OlSide *side = &theirs->rows[i].side;
        const int row = ol_totals_find_row(ours, side);
        if (row < 0) {
            snprintf(error, error_size, "the line-ups differ in \"%s\"", side->name);
            return false;
        }
        char what[OL_LABEL_BYTES + 16];
        snprintf(what, sizeof what, "version of %s", side->name);
        if (!ol_require_same(what, side->version, ours->rows[row].side.version, error,
                             error_size)) {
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

// The index of the first battle of `from` that `into` also has, or -1.
static int first_repeat(const OlTotals *into, const OlTotals *from) {
    const size_t count = (size_t)into->battles.count;
    uint64_t *known = ol_array(into->battles.count, sizeof *known);
    for (size_t i = 0; i < count; i++) {
        known[i] = identity(&into->battles.items[i]);
    }
    qsort(known, count, sizeof *known, ascending);
    int repeat = -1;
    for (int i = 0; i < from->battles.count && repeat < 0; i++) {
        const uint64_t key = identity(&from->battles.items[i]);
        repeat = bsearch(&key, known, count, sizeof *known, ascending) ? i : -1;
    }
    free(known);
    return repeat;
}

bool ol_can_merge(const OlTotals *into, const OlTotals *from, char *error, size_t error_size) {
    if (!ol_require_same("venue", from->venue, into->venue, error, error_size) ||
        !ol_require_same("game", from->game, into->game, error, error_size) ||
        !ol_require_same("setup", from->settings, into->settings, error, error_size) ||
        !has_rows(into, from, error, error_size) || !has_rows(from, into, error, error_size)) {
        return false;
    }
    const int repeat = first_repeat(into, from);
    if (repeat >= 0) {
        snprintf(error, error_size, "its battle %d is counted already; give every run its own seed",
                 repeat + 1);
        return false;
    }
    return true;
}
