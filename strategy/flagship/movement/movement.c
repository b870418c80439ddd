#include "strategy/flagship/movement/movement.h"

#include "strategy/flagship/movement/draw_paths.h"

// Shares of the new legs. Those of no special kind go any way at full speed.
#define SLOW_LEGS 0.1
#define ALONG_WALLS 0.15
#define COURSE_NUDGE 0.5    // the most by which a variation turns a leg
#define TIMING_NUDGE 4      // and by which it moves a leg's end
#define LATER_VARIATIONS 48 // of the paths in every batch but the first
#define FIRST_VARIATIONS 16
#define WHIM_TURNS 40       // for which exploring keeps to one direction
#define STRONGEST_WHIM 0.02 // energy for each unit of the way

typedef struct Proposer {
    const OlTuning *tuning;
    OlRandom *random;
    double enemy_bearing;
    int steps;
} Proposer;

static double between(const Proposer *proposer, double low, double high) {
    return ol_random_between(proposer->random, low, high);
}

static void new_leg(const Proposer *proposer, struct OlLeg *leg) {
    const OlTuning *tuning = proposer->tuning;
    const double kind = between(proposer, 0, 1);
    double course = between(proposer, -OL_PI, OL_PI);
    if (kind < tuning->orbits) {
        const double side = course < 0 ? -OL_PI / 2 : OL_PI / 2;
        course = proposer->enemy_bearing + side +
                 between(proposer, -tuning->orbit_slant, tuning->orbit_slant);
    } else if (kind < tuning->orbits + ALONG_WALLS) {
        course = floor(course / (OL_PI / 2)) * (OL_PI / 2);
    }
    const double pace = between(proposer, 0, 1);
    leg->course = (float)course;
    leg->pace = (float)(pace < tuning->stops
                            ? 0
                            : OL_MAX_SPEED * ol_min((pace - tuning->stops) / SLOW_LEGS, 1));
}

static OlRoute new_plan(const Proposer *proposer) {
    OlRoute plan;
    float until = 0;
    for (int i = 0; i < OL_LEGS; i++) {
        new_leg(proposer, &plan.legs[i]);
        until += (float)(1 + ol_random_index(proposer->random, proposer->steps));
        plan.legs[i].until = until;
    }
    return plan;
}

static OlRoute vary(const Proposer *proposer, OlRoute plan) {
    enum { REPLACE, TURN, RETIME, BRANCH, KINDS };
    int index = ol_random_index(proposer->random, OL_LEGS);
    while (index > 0 && plan.legs[index - 1].until >= (float)proposer->steps) {
        index--; // that leg would never be driven
    }
    struct OlLeg *leg = &plan.legs[index];
    switch (ol_random_index(proposer->random, KINDS)) {
    case REPLACE:
        new_leg(proposer, leg);
        break;
    case TURN:
        leg->course = (float)ol_wrap(leg->course + between(proposer, -COURSE_NUDGE, COURSE_NUDGE));
        break;
    case RETIME:
        leg->until = ol_minf(leg->until, (float)proposer->steps) +
                     (float)floor(between(proposer, -TIMING_NUDGE, TIMING_NUDGE + 1));
        break;
    default: // BRANCH: cut the leg short, and go on with a new one
        leg->until = (float)(1 + ol_random_index(proposer->random, proposer->steps));
        new_leg(proposer, &plan.legs[index + 1 < OL_LEGS ? index + 1 : index]);
    }
    return plan;
}

// What is left of a plan after `turns` of it.
static OlRoute remainder_of(OlRoute plan, int turns) {
    for (int i = 0; i < OL_LEGS; i++) {
        plan.legs[i].until -= (float)turns;
    }
    if (plan.legs[0].until <= 0) {
        memmove(plan.legs, plan.legs + 1, (OL_LEGS - 1) * sizeof *plan.legs);
    }
    return plan;
}

static void place(OlPaths *paths, int path, const OlRoute *plan) {
    for (int i = 0; i < OL_LEGS; i++) {
        paths->course[i][path] = plan->legs[i].course;
        paths->pace[i][path] = plan->legs[i].pace;
        paths->until[i][path] = plan->legs[i].until;
    }
}

// Tries the best plan so far, variations of it and new ones. Returns the cheapest path's index.
static int search_batch(OlMovement *movement, const OlRules *rules, const Proposer *proposer,
                        const OlRisks *risks, int variations) {
    OlPaths *paths = &movement->paths;
    OlRoute plans[OL_PATHS];
    for (int i = 0; i < OL_PATHS; i++) {
        plans[i] = i == 0           ? movement->plan
                   : i < variations ? vary(proposer, movement->plan)
                                    : new_plan(proposer);
        place(paths, i, &plans[i]);
    }
    ol_drive_paths(risks, rules, paths);
    ol_add_risks(risks, paths);
    int best = 0;
    for (int i = 1; i < OL_PATHS; i++) {
        best = paths->cost[i] < paths->cost[best] ? i : best;
    }
    movement->plan = plans[best];
    return best;
}

// A model of places learns only of those that we go to, so training games take us to others too.
static OlVec new_whim(const Proposer *proposer) {
    if (between(proposer, 0, 1) >= proposer->tuning->exploration) {
        return (OlVec){0, 0};
    }
    const OlVec way = ol_direction(between(proposer, -OL_PI, OL_PI));
    return ol_scale(way, between(proposer, 0, STRONGEST_WHIM));
}

void ol_movement_init(OlMovement *movement, OlRiskSources sources, uint64_t seed) {
    *movement = (OlMovement){.sources = sources, .random = {seed}};
}

void ol_movement_observe(OlMovement *movement) {
    const OlWorld *world = movement->sources.tracks->world;
    ol_search_observe(&movement->search, movement->sources.tracks);
    ol_pursuit_observe(&movement->pursuit, movement->sources.tracks);
    movement->stay.since = world->new_round ? 0 : movement->stay.since;
    movement->turns_stayed = ol_turns_stayed(&movement->stay, world, OL_BOT_RADIUS);
    movement->plan = remainder_of(movement->plan, world->elapsed);
    movement->crossings.count = 0;
}

void ol_move(OlMovement *movement, const OlRules *rules, double effort, OlCommand *command,
             OlTerms *worth) {
    const OlTuning *tuning = movement->sources.tuning;
    const OlTracks *tracks = movement->sources.tracks;
    const OlWorld *world = tracks->world;
    const OlPrices *prices = movement->sources.prices;
    Proposer proposer = {tuning, &movement->random, 0, prices->horizon};
    int nearest = 0;
    if (ol_nearest_enemies(tracks, &nearest, 1)) {
        proposer.enemy_bearing =
            ol_bearing(world->self.body.position, ol_position_of(tracks, nearest, world->turn));
    }
    if (tuning->exploration > 0 && world->turn % WHIM_TURNS == 0) {
        movement->whim = new_whim(&proposer);
    }
    const OlErrand errand = {ol_search_goal(&movement->search, tracks, tuning->farthest),
                             movement->whim, movement->turns_stayed,
                             ol_rammer_chance(&movement->pursuit)};
    OlRisks risks;
    ol_list_risks(movement->sources, errand, effort, &risks);
    movement->paths.steps = proposer.steps;

    int best = search_batch(movement, rules, &proposer, &risks, FIRST_VARIATIONS);
    if (world->drawing) {
        ol_draw_candidates(&movement->paths, command);
    }
    for (int batch = 1; batch < (int)(tuning->batches * effort); batch++) {
        best = search_batch(movement, rules, &proposer, &risks, LATER_VARIATIONS);
    }
    command->target_speed = movement->paths.first_speed[best];
    command->body_turn = movement->paths.first_turn[best];
    movement->path = ol_planned_path(&movement->paths, best, world->turn);
    if (world->drawing) {
        ol_draw_path(&movement->paths, best, command);
    }
    movement->crossings =
        prices->shadow > 0 ? ol_find_crossings(&risks, &movement->paths, best) : (OlCrossings){0};
    if (worth) {
        ol_drive_paths(&risks, rules, &movement->paths);
        *worth = ol_path_worth(&risks, &movement->paths, best);
    }
}
