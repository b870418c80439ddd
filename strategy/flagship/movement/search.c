#include "strategy/flagship/movement/search.h"

#include <string.h>

#define SURE_RANGE (0.75 * OL_RADAR_RANGE) // a cell whose centre is this near has been seen whole
#define UNSEEN_TURNS 600.0                 // the age that a cell has when the round starts
enum { CELLS = OL_SEARCH_CELLS * OL_SEARCH_CELLS };

static OlVec centre_of(const OlRules *rules, int cell) {
    const int column = cell % OL_SEARCH_CELLS, row = cell / OL_SEARCH_CELLS;
    return (OlVec){rules->width * (column + 0.5) / OL_SEARCH_CELLS,
                   rules->height * (row + 0.5) / OL_SEARCH_CELLS};
}

// The cell that has gone unseen longest, for the way there.
static int best_cell(const OlSearch *search, const OlWorld *world) {
    int best = 0;
    double most = -1;
    for (int cell = 0; cell < CELLS; cell++) {
        const int seen = search->seen_turns[cell];
        const double age = world->turn - seen + (seen ? 0 : UNSEEN_TURNS);
        const double worth = age / (SURE_RANGE + ol_distance(world->self.body.position,
                                                             centre_of(&world->rules, cell)));
        if (worth > most) {
            most = worth;
            best = cell;
        }
    }
    return best;
}

void ol_search_observe(OlSearch *search, const OlTracks *tracks) {
    const OlWorld *world = tracks->world;
    if (world->new_round) {
        memset(search, 0, sizeof *search);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (ol_distance_squared(world->self.body.position, centre_of(&world->rules, cell)) <
            SURE_RANGE * SURE_RANGE) {
            search->seen_turns[cell] = world->turn;
        }
    }
    if (world->tracked_enemies == 0 &&
        (world->new_round || search->seen_turns[search->cell] == world->turn)) {
        search->cell = best_cell(search, world);
    }
}

OlGoal ol_search_goal(const OlSearch *search, const OlTracks *tracks, double range) {
    const OlWorld *world = tracks->world;
    int nearest = 0;
    if (ol_nearest_enemies(tracks, &nearest, 1)) {
        return (OlGoal){ol_position_of(tracks, nearest, world->turn), range};
    }
    // Until the radar has been round once, an enemy may be anywhere.
    const bool has_looked = world->turn > OL_TAU / OL_MAX_RADAR_TURN;
    return (OlGoal){centre_of(&world->rules, search->cell), has_looked ? 0 : INFINITY};
}
