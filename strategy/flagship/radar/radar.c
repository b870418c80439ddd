#include "strategy/flagship/radar/radar.h"

#include "strategy/flagship/radar/sweeps.h"
#include "strategy/flagship/team/watch.h"
#include "strategy/world/scan.h"

#define HALF_INTEREST 200.0 // the distance at which an enemy's freshness matters half as much
#define JUST_BEYOND 0.05    // radians
#define LOCK_MARGIN (12 * OL_DEGREE)
enum { CIRCLE_TURNS = 8 }; // that the radar alone takes to go round

#define WIDE_ARENA (1.5 * OL_RADAR_RANGE) // its diagonal
enum { LOOKOUT_TURNS = 80 };              // from one look around to the next

// On a wide arena most enemies are beyond the radar's range, and take a while to come near. Going
// round for them all the time would leave us half blind to the one that we are fighting.
static bool is_alone_with_one(const OlTracks *tracks) {
    const OlWorld *world = tracks->world;
    const double diagonal = ol_length((OlVec){world->rules.width, world->rules.height});
    return diagonal > WIDE_ARENA && world->enemy_count > 1 && world->tracked_enemies == 1 &&
           world->tracked_teammates == 0 && world->turn % LOOKOUT_TURNS > CIRCLE_TURNS + 1;
}

// A bot that the last sweep missed has slipped past its nearer end; missed again, it is farther on.
static double expected_bearing(OlRadar *radar, const OlTracks *tracks, int bot) {
    const OlWorld *world = tracks->world;
    const OlVec position = ol_position_of(tracks, bot, world->turn);
    if (ol_age(world, ol_contact_of(tracks, bot)) == 0) {
        radar->misses[bot] = 0;
        return ol_bearing(world->self.body.position, position);
    }
    if (radar->misses[bot] == 0) {
        radar->guesses[bot] = ol_bearing(world->self.body.position, position);
    }
    const double from = world->previous_self.radar_heading;
    const double swept = ol_wrap(world->self.radar_heading - from);
    const double share = ol_wrap(radar->guesses[bot] - from) / swept;
    if (share >= 0 && share <= 1) {
        const bool behind = radar->misses[bot]++ == 0 && share < 0.5 && world->sweep == swept;
        const double beyond = copysign(JUST_BEYOND, swept);
        radar->guesses[bot] = behind ? from - beyond : from + swept + beyond;
    }
    return radar->guesses[bot];
}

static void add_to_lookout(OlLookout *lookout, OlRadar *radar, const OlTracks *tracks, OlVec from,
                           int bot) {
    const OlWorld *world = tracks->world;
    const OlContact *contact = ol_contact_of(tracks, bot);
    const double distance = ol_max(ol_distance(from, ol_seen_at(contact)), OL_BOT_RADIUS);
    const int age = ol_age(world, contact), i = lookout->count++;
    lookout->bearings[i] =
        (float)ol_wrap(expected_bearing(radar, tracks, bot) - world->self.radar_heading);
    lookout->margins[i] = (float)(JUST_BEYOND + OL_MAX_SPEED * (age + 1) / distance);
    lookout->interests[i] = (float)(HALF_INTEREST / (HALF_INTEREST + distance));
    lookout->ages[i] = (float)age;
}

// False if there is no call for a lock or a search.
static bool lock_or_search(const OlTracks *tracks, const int *watched, int count, OlVec from,
                           double carried, double *radar_turn) {
    const OlWorld *world = tracks->world;
    const bool searching =
        world->tracked_enemies < world->enemy_count || world->turn <= CIRCLE_TURNS;
    if (is_alone_with_one(tracks)) {
        *radar_turn = ol_scan_contact(world, ol_enemy(world, 0), from, carried, LOCK_MARGIN);
    } else if (!searching && count == 1 && tracks->present_count > 2) {
        *radar_turn =
            ol_scan_contact(world, ol_contact_of(tracks, watched[0]), from, carried, LOCK_MARGIN);
    } else if (searching || world->tracked_enemies <= 1) {
        *radar_turn = ol_scan_oldest(world, from, carried);
    } else {
        return false;
    }
    return true;
}

void ol_turn_radar(OlRadar *radar, const OlTracks *tracks, OlBody next, int target, double aim,
                   OlCommand *command) {
    const OlWorld *world = tracks->world;
    const double body_turn = ol_wrap(next.heading - world->self.body.heading);
    int watched[OL_INDEXES];
    const int count = ol_list_watched(tracks, watched);
    if (lock_or_search(tracks, watched, count, next.position, body_turn + command->gun_turn,
                       &command->radar_turn)) {
        return;
    }
    const double heat =
        command->fire_power > 0 ? ol_shot_heat(command->fire_power) : world->self.gun_heat;
    OlLookout lookout = {.target = OL_NOBODY,
                         .cooling = ol_turns_to_cool(&world->rules, heat),
                         .gun_offset = (float)ol_wrap(world->self.gun_heading - aim),
                         .body_turn = (float)body_turn};
    for (int i = 0; i < count; i++) {
        lookout.target = watched[i] == target ? i : lookout.target;
        add_to_lookout(&lookout, radar, tracks, next.position, watched[i]);
    }
    const OlSweep sweep = ol_best_sweep(&lookout);
    if (lookout.cooling > OL_STEADY_TURNS) {
        command->gun_turn = ol_clamp(sweep.gun_turn, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
    }
    command->radar_turn = ol_clamp(sweep.angle - body_turn - command->gun_turn, -OL_MAX_RADAR_TURN,
                                   OL_MAX_RADAR_TURN);
}
