// Meteor's movement: straight legs of one length, each side-on to the enemy.
#include "strategy/published/movement/drive.h"

typedef struct Legs {
    double length, margin;

    OlVec end;    // of this leg
    int deadline; // the turn on which it is given up; 0 before the first
    bool clockwise;
} Legs;

static const OlParam PARAMS[] = {
    OL_NUMBER("legs", Legs, length, 100, 40, 300, "the length of a leg"),
    OL_NUMBER("legs", Legs, margin, 40, 22, 100, "distance kept from the walls"),
    {0},
};

static OlVec side_on(const Legs *legs, const OlTurn *turn) {
    const OlWorld *world = turn->world;
    const OlVec enemy =
        turn->plan.target ? ol_seen_at(turn->plan.target) : ol_arena_centre(&world->rules);
    return ol_side_on(world->self.body.position, enemy, legs->clockwise ? -1 : 1);
}

// It keeps circling the same way until a wall or a bot turns it back. In a corner, where the
// original froze, neither way fits, and the leg bends toward open ground.
static void begin_leg(Legs *legs, const OlTurn *turn, bool blocked) {
    const double slowest = 2.5; // mean speed below which a leg counts as stuck
    const OlWorld *world = turn->world;
    const OlVec here = world->self.body.position;
    const OlVec onward = ol_add(here, ol_scale(side_on(legs, turn), legs->length));
    if (blocked || !ol_inside(&world->rules, onward, legs->margin)) {
        legs->clockwise = !legs->clockwise;
    }
    const OlVec course = ol_smooth_walls(world, side_on(legs, turn), legs->length, legs->margin);
    legs->end = ol_add(here, ol_scale(course, legs->length));
    legs->deadline = world->turn + (int)(legs->length / slowest);
}

static void decide(void *state, OlTurn *turn) {
    Legs *legs = state;
    const OlWorld *world = turn->world;
    const OlVec here = world->self.body.position;
    const OlVec ahead = ol_sub(legs->end, here);
    const OlVec toward_bump = ol_sub(ol_seen_at(&world->contacts[world->bump_slot]), here);
    const bool blocked = world->bump_turn == world->turn && ol_dot(toward_bump, ahead) > 0;
    if (blocked || world->turn >= legs->deadline || ol_length(ahead) < OL_MAX_SPEED) {
        begin_leg(legs, turn, blocked);
    }
    ol_drive_toward(turn, legs->end);
}

const OlPart ol_movement_legs = {.params = PARAMS, .state_size = sizeof(Legs), .decide = decide};
