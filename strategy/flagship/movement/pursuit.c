#include "strategy/flagship/movement/pursuit.h"

#define FADING 0.997      // per turn
#define PRIOR_TURNS 20.0  // in which it is taken to have kept its distance
#define LEAST_ADVANCE 2.5 // per turn, from which it may be a rammer,
#define SURE_ADVANCE 4.0  // and from which it is
#define CONTACT 60.0      // within this distance it has nowhere to advance to

// How a rammer drives.
#define LEAD 0.5F    // the share of our way, until it could reach us, that it heads for
#define AGILITY 0.7F // the most by which its velocity changes in a turn
#define CAUGHT 45.0F // the distance at which it runs into us, and stops

// In damage.
#define POINT_BLANK 0.4F  // for each turn next to it,
#define HALF_RANGE 120.0F // and half of that at this distance
#define RAMMED 0.2F       // for each turn in which it has caught us,
#define BLOCKED 0.4F      // and for each unit that the path then goes through it
#define PATIENCE 0.99F    // what those are multiplied by for each turn ahead
#define CORNERED 12.0F    // for ending a path at a wall, which leaves fewer ways on,
#define WALL_REACH 200.0F // fading to nothing at this distance from it
#define STANDING 4.0F     // for ending one without speed

void ol_pursuit_observe(OlPursuit *pursuit, const OlTracks *tracks) {
    const OlWorld *world = tracks->world;
    if (tracks->capacity != 2 || world->tracked_enemies != 1) {
        return;
    }
    const OlSighting enemy = ol_enemy(world, 0)->latest;
    const OlVec toward = ol_sub(world->self.body.position, enemy.body.position);
    const double distance = ol_length(toward);
    if (distance > CONTACT && enemy.energy > OL_DISABLED_ENERGY) {
        pursuit->advance =
            FADING * pursuit->advance + ol_dot(ol_velocity(enemy.body), toward) / distance;
        pursuit->turns = FADING * pursuit->turns + 1;
    }
}

double ol_rammer_chance(const OlPursuit *pursuit) {
    const double advance = pursuit->advance / (pursuit->turns + PRIOR_TURNS);
    return ol_clamp((advance - LEAST_ADVANCE) / (SURE_ADVANCE - LEAST_ADVANCE), 0, 1);
}

// One for each path.
typedef struct Rammers {
    float x[OL_PATHS], y[OL_PATHS], vx[OL_PATHS], vy[OL_PATHS];
} Rammers;

// Never 0, so that it can be divided by.
static float length_of(float x, float y) { return sqrtf(x * x + y * y + 1e-3F); }

static void chase(Rammers *restrict rammers, OlPaths *restrict paths, int step, float price) {
    for (int i = 0; i < OL_PATHS; i++) {
        const float gap_x = paths->x[step][i] - rammers->x[i];
        const float gap_y = paths->y[step][i] - rammers->y[i];
        const float our_x = paths->x[step + 1][i] - paths->x[step][i];
        const float our_y = paths->y[step + 1][i] - paths->y[step][i];
        const float gap = length_of(gap_x, gap_y), caught = gap < CAUGHT ? 1 : 0;

        const float turns = LEAD * gap / (float)OL_MAX_SPEED;
        const float to_x = gap_x + turns * our_x, to_y = gap_y + turns * our_y;
        const float pace = (float)OL_MAX_SPEED / length_of(to_x, to_y);
        const float ax = pace * to_x - rammers->vx[i], ay = pace * to_y - rammers->vy[i];
        const float share = ol_minf(AGILITY / length_of(ax, ay), 1);
        rammers->vx[i] = (1 - caught) * (rammers->vx[i] + share * ax);
        rammers->vy[i] = (1 - caught) * (rammers->vy[i] + share * ay);
        rammers->x[i] += rammers->vx[i];
        rammers->y[i] += rammers->vy[i];

        const float ranges = gap / HALF_RANGE;
        const float through = ol_maxf(-(our_x * gap_x + our_y * gap_y) / gap, 0);
        paths->cost[i] += price * (POINT_BLANK / (1 + ranges * ranges * ranges) +
                                   caught * (RAMMED + BLOCKED * through));
    }
}

static float nearness_to_walls(float place, double size) {
    const float depth = ol_maxf(1 - ol_minf(place, (float)size - place) / WALL_REACH, 0);
    return depth * depth;
}

void ol_add_pursuit(OlPaths *paths, const OlRules *rules, OlBody rammer, float price) {
    const OlVec velocity = ol_velocity(rammer);
    const int end = paths->steps;
    Rammers rammers;
    for (int i = 0; i < OL_PATHS; i++) {
        rammers.x[i] = (float)rammer.position.x;
        rammers.y[i] = (float)rammer.position.y;
        rammers.vx[i] = (float)velocity.x;
        rammers.vy[i] = (float)velocity.y;

        // The chase goes on after the path, which would otherwise gladly end in a corner.
        const float x = paths->x[end][i], y = paths->y[end][i];
        const float walls =
            nearness_to_walls(x, rules->width) + nearness_to_walls(y, rules->height);
        const float speed = length_of(x - paths->x[end - 1][i], y - paths->y[end - 1][i]);
        paths->cost[i] += price * (CORNERED * walls + STANDING * (1 - speed / (float)OL_MAX_SPEED));
    }
    for (int step = 0; step < end; step++) {
        chase(&rammers, paths, step, price);
        price *= PATIENCE;
    }
}
