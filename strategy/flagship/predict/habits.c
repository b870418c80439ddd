#include "strategy/flagship/predict/habits.h"

#include "strategy/flagship/predict/situation.h"
#include "strategy/world/sides.h"
#include "strategy/world/walls.h"

// Over how many the means run.
#define DRIVING_MEMORY 1500.0
#define FIRING_MEMORY 150.0
#define PRIOR_HITS 5 // at one half, with which the aiming habits start

// The sizes that count as one half.
#define USUAL_LEG 20.0 // turns
#define USUAL_WALL_GAP 80.0
#define USUAL_SPACING 300.0
#define USUAL_WAY 130.0 // in WAY_TURNS
#define USUAL_TURN (2 * OL_DEGREE)
#define USUAL_WAIT 4.0 // turns
#define USUAL_POWER_CHANGE 0.1
#define USUAL_ODDS (2.2 / OL_BINS)
#define SLOW 0.5
#define INPUT_SCALE 2
enum { WAY_TURNS = 45, LEAST_OTHER_TARGETS = 2 };

static double squash(double value, double half) { return value / (value + half); }

// Each share is from 0 to 1. The means start as if one of each had been one half.
static void blend(float *means, const double *shares, int count, double seen, double memory) {
    for (int i = 0; i < count; i++) {
        means[i] += (float)((2 * shares[i] - 1 - means[i]) / ol_min(seen + 1, memory));
    }
}

void ol_habits_note_move(OlHabits *habits, const OlTracks *tracks, int bot) {
    const OlTrail *trail = &tracks->trails[bot];
    const OlTrailPoint *point = ol_trail_at(trail, trail->last);
    const OlVec here = point->body.position, forward = ol_travel_direction(point);
    const OlVec to_opponent = ol_sub(ol_nearest_opponent(tracks, bot, trail->last), here);
    const double spacing = ol_length(to_opponent) + 1, speed = fabs(point->body.speed);
    const double closing = ol_dot(forward, to_opponent) / spacing;
    const OlVec then = ol_trail_at(trail, trail->last - WAY_TURNS)->body.position;
    const double shares[OL_DRIVING_HABITS] = {
        speed / OL_MAX_SPEED,
        speed<SLOW, speed> OL_MAX_SPEED - SLOW,
        squash(fabsf(point->turn_rate), USUAL_TURN),
        squash(point->since_reversal, USUAL_LEG),
        squash(ol_distance(here, then), USUAL_WAY),
        squash(ol_max(ol_wall_gap(&tracks->world->rules, here), 0), USUAL_WALL_GAP),
        squash(spacing, USUAL_SPACING),
        fabs(closing),
        (1 + closing * speed / OL_MAX_SPEED) / 2,
        ol_along_axis(forward),
        point->gear > 0,
    };
    blend(habits->driving, shares, OL_DRIVING_HABITS, ++habits->sightings, DRIVING_MEMORY);
}

int ol_turns_ready(const OlHabits *habits, const OlRules *rules, int turn) {
    const double heat = habits->shot_turn ? ol_shot_heat(habits->shot_power) : OL_START_GUN_HEAT;
    return (int)ol_max(turn - habits->shot_turn - ol_turns_to_cool(rules, heat), 0);
}

void ol_habits_note_shot(OlHabits *habits, const OlRules *rules, double power, int turn) {
    const double shares[OL_FIRING_HABITS] = {
        power / OL_MAX_POWER,
        power > OL_MAX_POWER - OL_MIN_POWER,
        squash(fabs(power - habits->shot_power), USUAL_POWER_CHANGE),
        squash(ol_turns_ready(habits, rules, turn), USUAL_WAIT),
    };
    blend(habits->firing, shares, OL_FIRING_HABITS, ++habits->shots, FIRING_MEMORY);
    habits->shot_turn = turn;
    habits->shot_power = power;
}

void ol_habits_note_hit(OlHabits *habits, const OlTracks *tracks, const OlForecast *forecast,
                        double angle) {
    const OlQuestion *shot = &forecast->question;
    const int bin = (int)ol_clampf(ol_fan_bin(forecast->fan, angle), 0, OL_BINS - 1);
    const double foretold = squash(forecast->odds[bin], USUAL_ODDS);
    blend(habits->aiming, &foretold, 1, ++habits->hits + PRIOR_HITS, FIRING_MEMORY);

    const double energy = ol_energy_of(tracks, shot->target) + ol_bullet_damage(shot->power);
    int others = 0, nearer = 0, weaker = 0;
    for (int i = 0; i < tracks->present_count; i++) {
        const int other = tracks->present[i];
        if (other != shot->target && ol_are_rivals(tracks, other, shot->shooter)) {
            const OlVec there = ol_position_of(tracks, other, shot->known_turn);
            others++;
            nearer += ol_distance(shot->origin, there) < forecast->distance;
            weaker += ol_energy_of(tracks, other) < energy;
        }
    }
    if (others >= LEAST_OTHER_TARGETS) {
        const double shares[OL_AIMING_HABITS - 1] = {
            squash(nearer, 1),
            (double)weaker / others,
            shot->target == habits->target,
            squash(forecast->distance, USUAL_SPACING),
        };
        blend(habits->aiming + 1, shares, OL_AIMING_HABITS - 1, ++habits->choices + PRIOR_HITS,
              FIRING_MEMORY);
    }
    habits->target = shot->target;
}

void ol_write_habits(const OlHabits *habits, float inputs[OL_HABITS]) {
    for (int i = 0; i < OL_DRIVING_HABITS; i++) {
        inputs[i] = INPUT_SCALE * habits->driving[i];
    }
    for (int i = 0; i < OL_FIRING_HABITS; i++) {
        inputs[OL_DRIVING_HABITS + i] = INPUT_SCALE * habits->firing[i];
    }
}
