#include "strategy/flagship/tactics/risks.h"

#define DOUBT_WIDENING 1.0 // of our radius, per turn of doubt about when a wave left
#define LEAST_STAKE 0.02F  // a wave that can do less harm within our reach is left out
#define BUMP_HARM 0.6F     // per turn on top of a bot: ram damage, and shots that cannot miss
#define REST_HARM 1.0F     // for each recent place
#define RECENT_REACH 70.0F // how far a recent place repels
enum {
    NEAR_STEP = 12,
    RIVAL_LOOKAHEAD = 4, // turns by which enemies are moved on, for the hazard
    BUMP_STEPS = 14,
    BUMP_BOTS = 4,
    RECENT_PLACES = 3,
    RECENT_SPACING = 14, // turns
    LONG_REST = 60,      // turns on one spot, after which staying there costs REST_HARM
};

// False if no path can meet the wave any more.
static bool describe_front(const OlMind *mind, OlWave *wave, int steps, OlWaveFront *front) {
    const OlRipple ripple = wave->ripple;
    const OlVec here = mind->world.self.body.position;
    const double distance = ol_max(ol_distance(ripple.origin, here), 1);
    const double radius = ol_ripple_radius(ripple, mind->world.turn);
    const double bot_radius =
        ol_apparent_radius(&mind->world.rules, ripple.origin, here) + DOUBT_WIDENING * wave->doubt;
    const double ahead = distance - radius;
    const double first = (ahead - bot_radius - ripple.speed) / (ripple.speed + OL_MAX_SPEED);
    const double last = (ahead + bot_radius) / (ripple.speed - OL_MAX_SPEED);
    if (last < 1) {
        return false;
    }
    const double turns = ol_max(ahead / ripple.speed, 0);
    const double urgency = ol_exp(turns * (mind->tuning.patience - 1));
    *front = (OlWaveFront){.x = (float)ripple.origin.x,
                           .y = (float)ripple.origin.y,
                           .dx = (float)((here.x - ripple.origin.x) / distance),
                           .dy = (float)((here.y - ripple.origin.y) / distance),
                           .sector = ol_wave_sector(wave, ol_bearing(ripple.origin, here)),
                           .radius = (float)radius,
                           .speed = (float)ripple.speed,
                           .bot_radius = (float)bot_radius,
                           .first = (int)ol_clamp(first, 1, steps),
                           .last = (int)ol_clamp(last, 1, steps),
                           .harm = (float)(urgency * ol_bullet_damage(wave->power)),
                           .below = ol_wave_danger(wave)};
    return true;
}

// The harm that the wave holds within the angles that we can reach.
static float stake_of(const OlWaveFront *front) {
    const float reach = (float)(OL_MAX_SPEED * OL_COMPASS / OL_TAU) / front->speed;
    const int low = (int)ol_maxf(front->sector - reach, 0);
    const int high = (int)ol_minf(front->sector + reach, OL_COMPASS);
    return front->harm * (front->below[high] - front->below[low]);
}

static void list_fronts(OlMind *mind, int steps, OlRisks *risks) {
    const int most = (int)(OL_MAX_FRONTS * (1 + mind->effort) / 2);
    float stakes[OL_MAX_FRONTS];
    for (int i = 0; i < OL_MAX_WAVES; i++) {
        OlWave *wave = &mind->waves[i];
        OlWaveFront front;
        if (!ol_wave_threatens(wave) || !describe_front(mind, wave, steps, &front)) {
            continue;
        }
        const float stake = stake_of(&front);
        const bool full = risks->front_count == most;
        if (stake < (full ? stakes[most - 1] : LEAST_STAKE)) {
            continue;
        }
        risks->front_count += !full;
        int place = risks->front_count - 1;
        for (; place > 0 && stakes[place - 1] < stake; place--) {
            stakes[place] = stakes[place - 1];
            risks->fronts[place] = risks->fronts[place - 1];
        }
        stakes[place] = stake;
        risks->fronts[place] = front;
    }
}

static void list_hazards(const OlMind *mind, OlRisks *risks) {
    const OlTuning *tuning = &mind->tuning;
    const bool duel = ol_is_duel(mind);
    // In a melee, the less energy we have, the less of it points can buy.
    const double health = ol_min(mind->world.self.energy / OL_START_ENERGY, 1);
    const double aggression = duel ? tuning->duel_aggression : tuning->aggression * health;
    int enemies[OL_MAX_RIVALS];
    risks->rival_count = ol_list_rivals(mind, RIVAL_LOOKAHEAD, enemies, risks->rivals);
    for (int i = 0; i < risks->rival_count; i++) {
        const OlTally *tallies = mind->players[enemies[i]].tallies;
        risks->per_taken[i] = (float)ol_threat_factor(tallies[OL_HAZARD_TAKEN]);
        risks->per_dealt[i] = (float)(-aggression * ol_threat_factor(tallies[OL_HAZARD_DEALT]));
    }
    risks->near_weight = (float)(tuning->near_weight * (duel ? tuning->duel_weight : 1));
    risks->far_weight = (float)(tuning->far_weight * (duel ? tuning->duel_weight : 1));
}

static void list_obstacles(const OlMind *mind, OlRisks *risks) {
    const OlWorld *world = &mind->world;
    const double within = mind->tuning.elbow_room + 2 * OL_MAX_SPEED * BUMP_STEPS;
    for (int i = 1; i < mind->present_count && i <= BUMP_BOTS; i++) {
        const OlTrail *trail = &mind->players[mind->present[i]].trail;
        const OlVec there = ol_player_position(mind, mind->present[i], world->turn);
        const OlVec velocity = ol_velocity(ol_trail_at(trail, trail->last)->body);
        if (ol_distance(there, world->self.body.position) < within) {
            risks->obstacles[risks->obstacle_count++] = (OlObstacle){(float)there.x,
                                                                     (float)there.y,
                                                                     (float)velocity.x,
                                                                     (float)velocity.y,
                                                                     (float)mind->tuning.elbow_room,
                                                                     BUMP_HARM,
                                                                     1,
                                                                     BUMP_STEPS};
        }
    }
}

static bool is_resting(const OlMind *mind) {
    const OlWorld *world = &mind->world;
    for (int back = 1; back <= LONG_REST; back++) {
        const OlVec then = ol_player_position(mind, OL_US, world->turn - back);
        if (back >= world->turn || ol_distance(then, world->self.body.position) > OL_BOT_RADIUS) {
            return false;
        }
    }
    return true;
}

// Shots that the ledger missed are likeliest to fly where we have been. A duel's ledger misses
// almost none, so there only a long rest counts.
static void list_recent_places(const OlMind *mind, OlRisks *risks) {
    const int turn = mind->world.turn;
    const bool resting = is_resting(mind);
    for (int i = 0; i < RECENT_PLACES && (resting || !ol_is_duel(mind)); i++) {
        const OlVec then = ol_player_position(mind, OL_US, turn - i * RECENT_SPACING);
        risks->obstacles[risks->obstacle_count++] =
            (OlObstacle){.x = (float)then.x,
                         .y = (float)then.y,
                         .reach = RECENT_REACH,
                         .harm = resting ? REST_HARM : (float)mind->tuning.restlessness,
                         .first = NEAR_STEP,
                         .last = NEAR_STEP};
    }
}

void ol_list_risks(OlMind *mind, int steps, OlRisks *risks) {
    *risks = (OlRisks){0};
    if (mind->tuning.surfing) {
        list_fronts(mind, steps, risks);
    }
    if (mind->tuning.hazard) {
        list_hazards(mind, risks);
    }
    list_obstacles(mind, risks);
    list_recent_places(mind, risks);
}

void ol_add_risks(const OlRisks *risks, const OlKernels *kernels, OlPaths *paths) {
    for (int i = 0; i < risks->front_count; i++) {
        kernels->add_wave(paths, &risks->fronts[i]);
    }
    for (int i = 0; i < risks->rival_count; i++) {
        const float taken = risks->per_taken[i], dealt = risks->per_dealt[i];
        kernels->add_hazard(paths, NEAR_STEP, &risks->rivals[i], OL_HAZARD_NETWORK.weights,
                            risks->near_weight * taken, risks->near_weight * dealt);
        kernels->add_hazard(paths, paths->steps, &risks->rivals[i], OL_HAZARD_NETWORK.weights,
                            risks->far_weight * taken, risks->far_weight * dealt);
    }
    for (int i = 0; i < risks->obstacle_count; i++) {
        kernels->add_obstacle(paths, &risks->obstacles[i]);
    }
}
