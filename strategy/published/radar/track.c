// Meteor's radar: wide sweeps until there is a target, then narrow scans to and fro across it.
#include "strategy/published/recipe/part.h"

typedef struct Track {
    double search, scan;

    double sweep_left; // of the present search sweep, signed; 0 between sweeps
    double direction;  // of this search: 1 or -1, or 0 while tracking
} Track;

static const OlParam PARAMS[] = {
    OL_NUMBER("track", Track, search, 180, 45, 360, "degrees of one sweep in search of an enemy"),
    OL_NUMBER("track", Track, scan, 22.5, 5, 45, "degrees of one scan across the target"),
    {0},
};

// A search sets out toward the enemy just lost, or else toward the middle of the arena. Each sweep
// that finds nobody is followed by the next.
static double search(Track *track, const OlTurn *turn) {
    const OlWorld *world = turn->world;
    if (track->direction == 0) {
        const OlVec middle = {world->rules.width / 2, world->rules.height / 2};
        const OlVec lure = turn->last_plan.target ? ol_seen_at(turn->last_plan.target) : middle;
        const double offset =
            ol_bearing(world->self.body.position, lure) - world->self.radar_heading;
        track->direction = copysign(1, ol_wrap(offset));
        track->sweep_left = 0;
    }
    if (track->sweep_left * track->direction < OL_DEGREE) {
        track->sweep_left = track->direction * track->search * OL_DEGREE;
    }
    const double carried = turn->plan.carried;
    const double own = ol_clamp(track->sweep_left - carried, -OL_MAX_RADAR_TURN, OL_MAX_RADAR_TURN);
    track->sweep_left -= own + carried;
    return own;
}

// The original lost its lock by letting body and gun carry the radar away. This aims from where
// the move ends, and takes their turns off its own.
static double scan_across(const Track *track, const OlTurn *turn) {
    const OlBody target = turn->plan.target->latest.body;
    const int turns_on = ol_age(turn->world, turn->plan.target) + 1;
    const OlVec expected = ol_project(target.position, target.heading, target.speed * turns_on);
    const double offset =
        ol_wrap(ol_bearing(turn->plan.next.position, expected) - turn->world->self.radar_heading);
    return offset + copysign(track->scan * OL_DEGREE / 2, offset) - turn->plan.carried;
}

static void decide(void *state, OlTurn *turn) {
    Track *track = state;
    turn->plan.locked = turn->plan.target != NULL;
    if (turn->plan.locked) {
        track->direction = 0;
    }
    turn->command->radar_turn = turn->plan.locked ? scan_across(track, turn) : search(track, turn);
}

const OlPart ol_radar_track = {.params = PARAMS, .state_size = sizeof(Track), .decide = decide};
