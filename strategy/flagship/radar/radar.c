#include "strategy/flagship/radar/radar.h"

#include "strategy/flagship/kernels/floats.h"
#include "strategy/flagship/team/watch.h"
#include "strategy/world/scan.h"

#define HALF_INTEREST 350.0 // the distance at which an enemy's freshness matters half as much
#define TARGET_INTEREST 2.5 // what a turn of the target's age at the moment of aiming costs
#define LAST_TURN_WEIGHT 3  // the ages at the end of a plan stand for this many turns to come
#define JUST_BEYOND 0.05    // radians
#define LOCK_MARGIN (12 * OL_DEGREE)
enum { SECTORS = 8, DEPTH = 7 };

// Sector 0 is the first to the radar's left, and sector 7 the first to its right.
typedef struct Plan {
    float interest[SECTORS];
    float staleness[SECTORS]; // interest times age
    float target_age;
    int target_sector;
    int aiming_depth; // the sweep after which the gun takes its last aim
} Plan;

// The least cost of the plans that go on from `edge` with a sweep to the left (1) or right (-1).
static float cost_from(Plan plan, int edge, int direction, int depth) {
    const int sector = (edge + (direction > 0 ? 0 : SECTORS - 1)) % SECTORS;
    float cost = 0;
    for (int i = 0; i < SECTORS; i++) {
        plan.staleness[i] = i == sector ? 0 : plan.staleness[i] + plan.interest[i];
        cost += plan.staleness[i];
    }
    plan.target_age = sector == plan.target_sector ? 0 : plan.target_age + 1;
    if (depth == DEPTH) {
        return LAST_TURN_WEIGHT * cost;
    }
    if (depth == plan.aiming_depth) {
        cost += (float)TARGET_INTEREST * plan.target_age;
    }
    const int next_edge = (edge + direction + SECTORS) % SECTORS;
    return cost + ol_minf(cost_from(plan, next_edge, 1, depth + 1),
                          cost_from(plan, next_edge, -1, depth + 1));
}

#define WIDE_ARENA (1.5 * OL_RADAR_RANGE) // its diagonal
#define LONE_MARGIN (12 * OL_DEGREE)
enum { LOOKOUT_TURNS = 80 }; // from one look around to the next

// On a wide arena most enemies are beyond the radar's range, and take a while to come near. Going
// round for them all the time would leave us half blind to the one that we are fighting.
static bool is_alone_with_one(const OlTracks *tracks) {
    const OlWorld *world = tracks->world;
    const double diagonal = ol_length((OlVec){world->rules.width, world->rules.height});
    return diagonal > WIDE_ARENA && world->enemy_count > 1 && world->tracked_enemies == 1 &&
           world->tracked_teammates == 0 && world->turn % LOOKOUT_TURNS > SECTORS + 1;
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

double ol_turn_radar(OlRadar *radar, const OlTracks *tracks, OlVec next_position, double carried,
                     int target) {
    if (is_alone_with_one(tracks)) {
        return ol_scan_contact(tracks->world, ol_enemy(tracks->world, 0), next_position, carried,
                               LONE_MARGIN);
    }
    const OlWorld *world = tracks->world;
    if (world->tracked_enemies < world->enemy_count || world->turn <= SECTORS) {
        return ol_scan_oldest(world, next_position, carried);
    }
    int watched[OL_INDEXES];
    const int count = ol_list_watched(tracks, watched);
    if (count == 1 && tracks->present_count > 2) {
        return ol_scan_contact(world, ol_contact_of(tracks, watched[0]), next_position, carried,
                               LOCK_MARGIN);
    }
    if (world->tracked_enemies <= 1) {
        return ol_scan_oldest(world, next_position, carried);
    }
    const int cooling = ol_turns_to_cool(&world->rules, world->self.gun_heat);
    Plan plan = {.target_sector = -1, .aiming_depth = cooling - 1};
    for (int i = 0; i < count; i++) {
        const int bot = watched[i];
        const OlContact *contact = ol_contact_of(tracks, bot);
        const double offset = expected_bearing(radar, tracks, bot) - world->self.radar_heading;
        const int sector = (int)(ol_wrap(offset) / OL_MAX_RADAR_TURN + SECTORS) % SECTORS;
        const double distance = ol_distance(next_position, ol_seen_at(contact));
        const float interest = (float)(HALF_INTEREST / (HALF_INTEREST + distance));
        plan.interest[sector] += interest;
        plan.staleness[sector] += interest * (float)ol_age(world, contact);
        if (bot == target) {
            plan.target_sector = sector;
            plan.target_age = (float)ol_age(world, contact);
        }
    }
    const bool left = cost_from(plan, 0, 1, 1) <= cost_from(plan, 0, -1, 1);
    return left ? OL_MAX_RADAR_TURN : -OL_MAX_RADAR_TURN;
}
