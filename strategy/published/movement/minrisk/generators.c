#include "strategy/published/movement/minrisk/generators.h"

static const double SHORTEST_TRIP = 36; // a nearer destination would count as reached at once

// Adds the nearest point that keeps off the walls. Returns its risk, or infinity if it is no trip.
static double propose(const OlRiskInputs *inputs, OlCandidates *candidates, OlVec point) {
    const OlWorld *world = inputs->world;
    const OlVec inside = ol_nearest_inside(&world->rules, point, inputs->params->margin);
    if (ol_distance(world->self.body.position, inside) < SHORTEST_TRIP ||
        candidates->count == OL_MAX_CANDIDATES) {
        return INFINITY;
    }
    candidates->points[candidates->count] = inside;
    candidates->risks[candidates->count] = ol_risk(inputs, inside);
    return candidates->risks[candidates->count++];
}

// HawkOnFire's: all the way round, each at a random distance.
static void propose_offsets(const OlRiskInputs *inputs, OlRandom *random,
                            OlCandidates *candidates) {
    const OlMinriskParams *params = inputs->params;
    const int count = (int)params->candidates;
    const OlVec offset = ol_direction(OL_TAU / count);
    OlVec direction = ol_direction(ol_random_between(random, -OL_PI, OL_PI));
    for (int i = 0; i < count; i++) {
        const double distance = ol_random_between(random, params->near, params->far);
        propose(inputs, candidates,
                ol_add(inputs->world->self.body.position, ol_scale(direction, distance)));
        direction = ol_rotate(direction, offset);
    }
}

// Tron's: east, north, west and south.
static void propose_cardinal(const OlRiskInputs *inputs, OlCandidates *candidates) {
    const double step = inputs->params->step;
    const OlVec steps[] = {{step, 0}, {0, step}, {-step, 0}, {0, -step}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        propose(inputs, candidates, ol_add(inputs->world->self.body.position, steps[i]));
    }
}

// FloodHT's: cut a rectangle into a grid, try each cell's centre, and do the same within the best.
static void propose_rectangles(const OlRiskInputs *inputs, OlCandidates *candidates, OlVec low,
                               OlVec high, int depth) {
    enum { GRID = 4 };
    const OlVec cell = ol_scale(ol_sub(high, low), 1.0 / GRID);
    double lowest = INFINITY;
    OlVec best = low;
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const OlVec corner = {low.x + column * cell.x, low.y + row * cell.y};
            const OlVec centre = ol_add(corner, ol_scale(cell, 0.5));
            if (ol_distance(inputs->world->self.body.position, centre) < inputs->params->near) {
                continue;
            }
            const double risk = propose(inputs, candidates, centre);
            if (risk < lowest) {
                lowest = risk;
                best = corner;
            }
        }
    }
    if (depth > 1 && lowest < INFINITY) {
        propose_rectangles(inputs, candidates, best, ol_add(best, cell), depth - 1);
    }
}

void ol_propose(const OlRiskInputs *inputs, OlRandom *random, OlCandidates *candidates) {
    enum { RECTANGLE_DEPTH = 3 };
    const OlMinriskParams *params = inputs->params;
    const OlRules *rules = &inputs->world->rules;
    const OlVec here = inputs->world->self.body.position;
    candidates->count = 0;
    if (params->generator == OL_RANDOM_OFFSETS) {
        propose_offsets(inputs, random, candidates);
    } else if (params->generator == OL_CARDINAL_POINTS) {
        propose_cardinal(inputs, candidates);
    } else {
        const OlVec reach = {params->far, params->far};
        propose_rectangles(
            inputs, candidates, ol_nearest_inside(rules, ol_sub(here, reach), params->margin),
            ol_nearest_inside(rules, ol_add(here, reach), params->margin), RECTANGLE_DEPTH);
    }
    if (candidates->count == 0) {
        propose_cardinal(inputs, candidates);
    }
}
