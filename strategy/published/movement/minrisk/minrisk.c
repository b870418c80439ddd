// Minimum-risk movement (Aelryen and ABC): propose destinations, give each a risk, and drive to the
// lowest.
#include "strategy/published/movement/minrisk/generators.h"

#include "strategy/published/movement/drive.h"

static const double ARRIVAL_RADIUS = 24;
enum { PATIENCE = 60 }; // turns after which a destination not yet reached is given up

typedef struct Minrisk {
    OlMinriskParams params; // first, so that the table's offsets hold for both structs
    OlGuessedShots shots;
    OlCandidates candidates;
    OlVec destination;
    int chosen_turn, thought_turn; // 0 before the first choice
} Minrisk;

static const char *const GENERATORS[] = {"offsets", "cardinal", "rectangles", NULL};

#define PARAM(...) OL_NUMBER("minrisk", OlMinriskParams, __VA_ARGS__)
static const OlParam PARAMS[] = {
    OL_CHOICE("minrisk", OlMinriskParams, generator, OL_RANDOM_OFFSETS, GENERATORS,
              "how destinations are proposed: as by HawkOnFire, Tron or FloodHT"),
    PARAM(candidates, 32, 4, OL_MAX_CANDIDATES, "offsets: how many destinations"),
    PARAM(near, 65, 40, 300, "offsets and rectangles: the least distance to one"),
    PARAM(far, 320, 60, 500, "offsets and rectangles: the greatest"),
    PARAM(step, 120, 40, 300, "cardinal: the distance to each"),
    PARAM(margin, 24, 22, 100, "distance kept from the walls"),
    PARAM(rethink, 3, 1, 60, "turns between two looks for a better destination"),
    PARAM(loyalty, 0.05, 0, 0.9, "share by which a new destination's risk must be lower"),
    PARAM(energy, 0.4, 0, 1, "how much an enemy's energy, against ours, scales its threat"),
    PARAM(lateral, 2.3, 0, 10, "risk of moving along an enemy's line of fire, not across it"),
    PARAM(closest, 0.3, 0, 20, "risk of being the closest bot to an enemy, and so its target"),
    PARAM(crowding, 0.75, 0, 20, "risk of passing or stopping near the closest bot"),
    PARAM(centre, 2, 0, 5, "risk of the arena's centre, in a crowd"),
    PARAM(wall, 0.3, 0, 5, "risk of having walls at our back"),
    PARAM(range, 0.9, 0, 5, "risk of being too far from the target to hit it"),
    PARAM(travel, 0.1, 0, 5, "risk of the turns lost to turning and braking on the way"),
    PARAM(trail, 2.8, 0, 10, "risk of going back to where we lately were"),
    PARAM(trail_turns, 11, 0, 60, "how lately"),
    PARAM(direct_shots, 10, 0, 30, "risk of meeting a guessed bullet aimed straight at us"),
    PARAM(leading_shots, 8, 0, 30, "risk of meeting one aimed ahead of us"),
    PARAM(shot_width, 45, 18, 150, "how far from a guessed bullet most of that risk is gone"),
    {0},
};

static void choose(Minrisk *minrisk, OlTurn *turn, bool must_change) {
    OlRiskInputs inputs;
    ol_gather_risk_inputs(&inputs, &minrisk->params, &minrisk->shots, turn);
    OlCandidates *candidates = &minrisk->candidates;
    ol_propose(&inputs, turn->random, candidates);
    double to_beat = must_change
                         ? INFINITY
                         : ol_risk(&inputs, minrisk->destination) * (1 - minrisk->params.loyalty);
    for (int i = 0; i < candidates->count; i++) {
        if (candidates->risks[i] < to_beat) {
            to_beat = candidates->risks[i];
            minrisk->destination = candidates->points[i];
            minrisk->chosen_turn = turn->world->turn;
        }
    }
    minrisk->thought_turn = turn->world->turn;
}

// By rank, since one very risky destination would otherwise turn all the rest green.
static void draw_candidates(const OlCandidates *candidates, OlCommand *command) {
    for (int i = 0; i < candidates->count; i++) {
        int safer = 0;
        for (int other = 0; other < candidates->count; other++) {
            safer += candidates->risks[other] < candidates->risks[i];
        }
        ol_draw_disc(command, candidates->points[i], 5,
                     ol_heat_colour(safer / ol_max(candidates->count - 1, 1)));
    }
}

static void observe(void *state, const OlWorld *world) {
    ol_guess_shots(&((Minrisk *)state)->shots, world);
}

static void decide(void *state, OlTurn *turn) {
    Minrisk *minrisk = state;
    const OlWorld *world = turn->world;
    const bool finished =
        !minrisk->chosen_turn || world->turn - minrisk->chosen_turn > PATIENCE ||
        ol_distance(world->self.body.position, minrisk->destination) < ARRIVAL_RADIUS;
    const bool news =
        minrisk->shots.newest_turn > minrisk->thought_turn || world->bump_turn == world->turn;
    if (finished || news || world->turn - minrisk->thought_turn >= minrisk->params.rethink) {
        choose(minrisk, turn, finished);
    }
    if (world->drawing) {
        draw_candidates(&minrisk->candidates, turn->command);
    }
    ol_drive_toward(turn, minrisk->destination);
}

const OlPart ol_movement_minrisk = {
    .params = PARAMS, .state_size = sizeof(Minrisk), .observe = observe, .decide = decide};
