// Whether two runs belong together.
#include "arena/common/memory.h"
#include "ledger.h"

#include <outlast/random.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(char *error, size_t error_size, const char *what, const char *theirs,
                   const char *ours) {
    snprintf(error, error_size, "its %s is \"%s\", not \"%s\"", what, theirs, ours);
    return false;
}

// The name of a row of `stats` that `other` lacks, or NULL.
static const char *stranger(const OlStats *stats, const OlStats *other) {
    for (int i = 0; i < stats->row_count; i++) {
        if (ol_ledger_find_row(other, &stats->rows[i].side) < 0) {
            return stats->rows[i].side.name;
        }
    }
    return NULL;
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
static int first_repeat(const OlStats *into, const OlStats *from) {
    const size_t count = (size_t)into->battle_count;
    uint64_t *known = ol_array(into->battle_count, sizeof *known);
    for (size_t i = 0; i < count; i++) {
        known[i] = identity(&into->battles[i]);
    }
    qsort(known, count, sizeof *known, ascending);
    int repeat = -1;
    for (int i = 0; i < from->battle_count && repeat < 0; i++) {
        const uint64_t key = identity(&from->battles[i]);
        repeat = bsearch(&key, known, count, sizeof *known, ascending) ? i : -1;
    }
    free(known);
    return repeat;
}

bool ol_stats_merge(OlStats *into, const OlStats *from, char *error, size_t error_size) {
    if (strcmp(into->venue, from->venue) != 0) {
        return refuse(error, error_size, "venue", from->venue, into->venue);
    }
    if (strcmp(into->game, from->game) != 0) {
        return refuse(error, error_size, "game", from->game, into->game);
    }
    if (strcmp(into->settings, from->settings) != 0) {
        return refuse(error, error_size, "setup", from->settings, into->settings);
    }
    const char *name = stranger(from, into) ? stranger(from, into) : stranger(into, from);
    if (name) {
        snprintf(error, error_size, "the line-ups differ in \"%s\"", name);
        return false;
    }
    const int repeat = first_repeat(into, from);
    if (repeat >= 0) {
        snprintf(error, error_size, "its battle %d is counted already; give every run its own seed",
                 repeat + 1);
        return false;
    }
    ol_stats_add(into, from);
    return true;
}
