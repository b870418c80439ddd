#include "rumble.h"

#include "arena/results/merge.h"
#include "arena/system/memory.h"
#include "draw.h"
#include "protocol/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// How often a pair meets, on average, in a rumble of the usual length. Duels meet once.
enum { USUAL_MEETINGS = 3 };

struct OlRumble {
    OlRumbleSetup setup;     // owns its entries and their texts
    OlTotals totals;         // row i is entry i
    int seats;               // of a line-up, that are drawn
    int *lineups;            // numbers in the pool, which leaves the subject aside
    bool *counted;           // by battle number
    OlRumbleBattle *battles; // beside totals.battles; owns the texts
    char **left_out;         // by entry
};

// A copy that JSON can hold.
static char *copy_text(const char *text) {
    char *copy = ol_must(strdup(text));
    return ol_is_utf8(copy) ? copy : ol_make_printable(copy);
}

int ol_drawn_entries(const OlRumbleSetup *setup) {
    int count = setup->entry_count;
    while (count > 0 && setup->entries[count - 1].passed_over) {
        count--;
    }
    return count;
}

static int fitting_sides(const OlRumbleSetup *setup) {
    return setup->sides < ol_drawn_entries(setup) ? setup->sides : ol_drawn_entries(setup);
}

static int *draw(const OlRumble *rumble, int battles) {
    const OlRumbleSetup *setup = &rumble->setup;
    return ol_draw_lineups(ol_drawn_entries(setup) - setup->has_subject, rumble->seats, battles,
                           setup->seed);
}

static double usual_battles(const OlRumbleSetup *setup) {
    const double sides = fitting_sides(setup), entries = ol_drawn_entries(setup);
    const double for_one_meeting =
        (entries - 1) / (sides - 1) * (setup->has_subject ? 1 : entries / sides);
    return ceil((setup->sides == 2 ? 1 : USUAL_MEETINGS) * for_one_meeting - 1e-6);
}

static void add_entries(OlRumble *rumble, const OlEntry *given) {
    OlEntry *entries = ol_array(rumble->setup.entry_count, sizeof *entries);
    for (int i = 0; i < rumble->setup.entry_count; i++) {
        entries[i] = given[i];
        entries[i].name = copy_text(given[i].name);
        entries[i].version = copy_text(given[i].version);
        entries[i].path = copy_text(given[i].path);
        entries[i].authors = copy_text(given[i].authors ? given[i].authors : "");
        entries[i].checksum = NULL; // the row has it
        OlSide side = {.ours = rumble->setup.has_subject && i == 0};
        snprintf(side.name, sizeof side.name, "%s", given[i].label);
        snprintf(side.version, sizeof side.version, "%s", entries[i].version);
        snprintf(side.checksum, sizeof side.checksum, "%s",
                 given[i].checksum ? given[i].checksum : "");
        ol_totals_add_row(&rumble->totals, &side);
    }
    rumble->setup.entries = entries;
}

OlRumble *ol_rumble_create(const OlRumbleSetup *setup, OlError *error) {
    const int drawn = ol_drawn_entries(setup);
    if (drawn < 2 || drawn > OL_MAX_POOL) {
        ol_fail(error, "a rumble takes from 2 to %d bots, not %d", OL_MAX_POOL, drawn);
        return NULL;
    }
    const double battles = setup->battles ? setup->battles : usual_battles(setup);
    if (battles > OL_MAX_RUMBLE_BATTLES) {
        ol_fail(error, "a rumble has at most %d battles, not %.0f", OL_MAX_RUMBLE_BATTLES, battles);
        return NULL;
    }
    OlRumble *rumble = ol_array(1, sizeof *rumble);
    OlTotals *totals = &rumble->totals;
    *totals = ol_totals_create(setup->venue, setup->settings);
    snprintf(totals->game, sizeof totals->game, "%s", setup->game);
    rumble->setup = *setup;
    rumble->setup.venue = totals->venue;
    rumble->setup.game = totals->game;
    rumble->setup.settings = totals->settings;
    rumble->setup.sides = fitting_sides(setup);
    rumble->setup.battles = (int)battles;
    add_entries(rumble, setup->entries);
    rumble->seats = rumble->setup.sides - setup->has_subject;
    rumble->lineups = draw(rumble, (int)battles);
    rumble->counted = ol_array((int)battles, sizeof *rumble->counted);
    rumble->left_out = ol_array(setup->entry_count, sizeof *rumble->left_out);
    return rumble;
}

void ol_rumble_destroy(OlRumble *rumble) {
    if (!rumble) {
        return;
    }
    for (int i = 0; i < rumble->setup.entry_count; i++) {
        free((void *)rumble->setup.entries[i].name);
        free((void *)rumble->setup.entries[i].version);
        free((void *)rumble->setup.entries[i].path);
        free((void *)rumble->setup.entries[i].authors);
        free(rumble->left_out[i]);
    }
    for (int i = 0; i < rumble->totals.battles.count; i++) {
        free((void *)rumble->battles[i].recording);
    }
    ol_totals_free(&rumble->totals);
    free((void *)rumble->setup.entries);
    free(rumble->lineups);
    free(rumble->counted);
    free(rumble->battles);
    free(rumble->left_out);
    free(rumble);
}

const OlRumbleSetup *ol_rumble_setup(const OlRumble *rumble) { return &rumble->setup; }

const OlTotals *ol_rumble_totals(const OlRumble *rumble) { return &rumble->totals; }

const OlRumbleBattle *ol_rumble_battles(const OlRumble *rumble) { return rumble->battles; }

// The first in the battle's queue that is neither left out nor seated; -1 if there is none.
static int find_substitute(const OlRumble *rumble, int battle, const int *seated, int count) {
    const int first = rumble->setup.has_subject;
    int best = -1;
    uint64_t best_rank = UINT64_MAX;
    for (int entry = first, end = ol_drawn_entries(&rumble->setup); entry < end; entry++) {
        const uint64_t rank = ol_substitute_rank(rumble->setup.seed, battle, entry - first);
        bool available = rank < best_rank && !rumble->left_out[entry];
        for (int i = 0; available && i < count; i++) {
            available = seated[i] != entry;
        }
        if (available) {
            best = entry;
            best_rank = rank;
        }
    }
    return best;
}

int ol_rumble_lineup(const OlRumble *rumble, int battle, int entries[OL_MAX_BOTS]) {
    assert(battle >= 0 && battle < rumble->setup.battles);
    const int first = rumble->setup.has_subject, sides = rumble->setup.sides;
    if (rumble->counted[battle] || (first && rumble->left_out[0])) {
        return 0;
    }
    entries[0] = 0;
    for (int seat = first; seat < sides; seat++) {
        entries[seat] = first + rumble->lineups[battle * rumble->seats + seat - first];
    }
    int count = 0;
    for (int seat = 0; seat < sides; seat++) {
        int entry = entries[seat];
        if (rumble->left_out[entry]) {
            entry = sides > 2 ? find_substitute(rumble, battle, entries, sides) : -1;
        }
        if (entry >= 0) {
            entries[count++] = entry;
        }
    }
    return count > 1 ? count : 0;
}

void ol_rumble_find_seat(OlRumble *rumble, int entry) {
    assert(entry >= rumble->setup.has_subject && entry < ol_drawn_entries(&rumble->setup));
    // Seats go to those that have played least, so its turn comes within two rounds of the pool.
    const int planned = rumble->setup.battles, most = planned + 2 * rumble->setup.entry_count;
    int *lineups = draw(rumble, most), seat = 0;
    for (; seat < most * rumble->seats; seat++) {
        const int battle = seat / rumble->seats;
        if (lineups[seat] + rumble->setup.has_subject == entry &&
            (battle >= planned || !rumble->counted[battle])) {
            break;
        }
    }
    const int needed = seat / rumble->seats + 1;
    if (needed > planned && needed <= most) {
        bool *counted = ol_array(needed, sizeof *counted);
        memcpy(counted, rumble->counted, (size_t)planned * sizeof *counted);
        free(rumble->counted);
        rumble->counted = counted;
        rumble->setup.battles = needed;
    }
    free(rumble->lineups);
    rumble->lineups = lineups;
}

int ol_rumble_played(const OlRumble *rumble) { return rumble->totals.battles.count; }

int ol_rumble_remaining(const OlRumble *rumble) {
    int remaining = 0, entries[OL_MAX_BOTS];
    for (int battle = 0; battle < rumble->setup.battles; battle++) {
        remaining += ol_rumble_lineup(rumble, battle, entries) > 0;
    }
    return remaining;
}

static bool mark_counted(OlRumble *rumble, const OlRumbleBattle *battles, int count,
                         OlError *error) {
    for (int i = 0; i < count; i++) {
        const int number = battles[i].number;
        if (number >= rumble->setup.battles || rumble->counted[number]) {
            return ol_fail(error, "battle %d is counted already, or is not planned", number + 1);
        }
        rumble->counted[number] = true;
    }
    return true;
}

bool ol_rumble_add_all(OlRumble *rumble, const OlRumbleBattle *battles, const OlTotals *totals,
                       OlError *error) {
    for (int i = 0; i < totals->row_count; i++) {
        const OlSide *side = &totals->rows[i].side;
        const int entry = ol_totals_find_row(&rumble->totals, side);
        if (entry < 0) {
            return ol_fail(error, "\"%s\" is not entered%s", side->name,
                           side->ours ? " as the subject" : " in the pool");
        }
        rumble->totals.rows[entry].side.is_team = side->is_team;
    }
    if (!mark_counted(rumble, battles, totals->battles.count, error)) {
        return false;
    }
    for (int i = 0, count = ol_rumble_played(rumble); i < totals->battles.count; i++, count++) {
        rumble->battles = ol_grow(rumble->battles, count, sizeof *rumble->battles);
        rumble->battles[count] = (OlRumbleBattle){
            battles[i].number, battles[i].recording ? copy_text(battles[i].recording) : NULL};
    }
    ol_totals_add(&rumble->totals, totals);
    return true;
}

bool ol_rumble_add(OlRumble *rumble, int battle, const OlStats *stats, const char *recording,
                   OlError *error) {
    const OlTotals *totals = ol_stats_totals(stats);
    if (totals->battles.count != 1) {
        return ol_fail(error, "battle %d has no result of its own", battle + 1);
    }
    return ol_rumble_add_all(rumble, &(OlRumbleBattle){battle, recording}, totals, error);
}

void ol_rumble_leave_out(OlRumble *rumble, int entry, const char *cause) {
    if (!rumble->left_out[entry]) {
        rumble->left_out[entry] = copy_text(cause);
    }
}

const char *ol_rumble_left_out(const OlRumble *rumble, int entry) {
    return rumble->left_out[entry];
}

static bool same_number(const char *what, int theirs, int ours, OlError *error) {
    return theirs == ours || ol_fail(error, "it has %d %s, not %d", theirs, what, ours);
}

bool ol_same_draw(const OlRumbleSetup *theirs, const OlRumbleSetup *ours, OlError *error) {
    if (theirs->seed != ours->seed) {
        return ol_fail(error, "its seed is %" PRIu64 ", not %" PRIu64, theirs->seed, ours->seed);
    }
    if (theirs->has_subject != ours->has_subject) {
        return ol_fail(error, "it has %s subject", theirs->has_subject ? "a" : "no");
    }
    return ol_require_same("venue", theirs->venue, ours->venue, error) &&
           ol_require_same("game", theirs->game, ours->game, error) &&
           same_number("rounds a battle", theirs->rounds, ours->rounds, error) &&
           same_number("bots", ol_drawn_entries(theirs), ol_drawn_entries(ours), error) &&
           same_number("sides a battle", fitting_sides(theirs), fitting_sides(ours), error);
}

bool ol_same_entry(const OlRumble *theirs, const OlRumble *ours, int entry, OlError *error) {
    assert(entry < theirs->setup.entry_count && entry < ours->setup.entry_count);
    const OlEntry *their = &theirs->setup.entries[entry], *our = &ours->setup.entries[entry];
    if (strcmp(their->name, our->name) != 0 || strcmp(their->version, our->version) != 0) {
        return ol_fail(error, "it has \"%s %s\" in the place of \"%s %s\"", their->name,
                       their->version, our->name, our->version);
    }
    return ol_same_contents(&theirs->totals.rows[entry].side, &ours->totals.rows[entry].side,
                            error);
}
