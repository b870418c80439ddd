#include "strategy/flagship/shield/trial.h"

// In the enemy's points.
#define FIRST_STRAIN 33.0     // that is borne: two or three hits, which learning an aim may take,
#define STRAIN_PER_PARRY 0.15 // and this for each bullet that was shot down,
#define MOST_STRAIN 65.0      // up to this
#define STRAIN_FADING 0.93    // for each bullet that is shot down
#define LOWERING_STRAIN 7.0   // of having to fight after all
#define FIRST_ALLOWANCE 70    // over the whole game,
#define ROUND_ALLOWANCE 10 // and this for each round: a gun that gets through is hard to dodge too

// We know that dodging does as well once it has gone on for so many turns, and so many more for
// each point that the enemy has scored meanwhile.
#define EASY_TURNS 300
#define EASY_TURNS_PER_POINT 60

#define LOWERING_GAP 95.0 // from nearer, a bullet may arrive before its parry
#define RAISING_GAP 220.0
#define SAFE_LEAD 3.0 // in energy, with which the enemy has to run out first
enum {
    FIRST_SIGHT_TURNS = 12, // by which the radar has been round
    APPROACH_TURNS = 12,    // that we need to get under way
    GETAWAY_TURNS = 20,     // after lowering, in which hits are still the shield's fault
    STOPPING_TURNS = 7,     // before the enemy's next shot, to be seen standing by then
    SILENT_TURNS = 40,
};

bool ol_has_ceased_fire(const OlWorld *world, const OlEnemyEnergy *enemy) {
    const int first_shot = ol_turns_to_cool(&world->rules, OL_START_GUN_HEAT);
    return world->turn > ol_max(enemy->ready_turn, first_shot) + SILENT_TURNS ||
           enemy->energy < OL_DISABLED_ENERGY;
}

static void count_events(OlTrial *trial, const OlWorld *world, const OlObservation *observation) {
    double points = 0;
    for (int i = 0; i < observation->event_count; i++) {
        const OlEvent *event = &observation->events[i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT && event->victim == world->my_id) {
            points += ol_bullet_damage(ol_clamp(event->bullet.power, OL_MIN_POWER, OL_MAX_POWER));
        } else if (event->type == OL_EVENT_BOT_HIT_BOT) {
            points += OL_RAM_POINTS * OL_RAM_DAMAGE;
        } else if (event->type == OL_EVENT_BULLET_HIT_BULLET && !trial->lowered_turn) {
            trial->strain *= STRAIN_FADING;
            trial->parries++;
        }
    }
    if (trial->lowered_turn && world->turn - trial->lowered_turn >= GETAWAY_TURNS) {
        trial->ease += world->elapsed - EASY_TURNS_PER_POINT * points;
    } else {
        trial->conceded += points;
        trial->strain += points;
    }
}

static bool comes_within(const OlWorld *world, double gap) {
    const OlSighting enemy = ol_enemy(world, 0)->latest;
    const OlBody body = enemy.body;
    const OlVec ahead = ol_project(body.position, body.heading, APPROACH_TURNS * body.speed);
    return enemy.energy > OL_DISABLED_ENERGY &&
           ol_segment_meets_circle(body.position, ahead, world->self.body.position, gap);
}

// Parries do no damage, so inactivity may drain both of us meanwhile.
static bool outlasts(const OlWorld *world, const OlEnemyEnergy *enemy) {
    const bool firing = !ol_has_ceased_fire(world, enemy);
    if (firing && enemy->energy > OL_START_ENERGY - 2 * SAFE_LEAD) {
        return true; // too early to tell
    }
    const double drain =
        OL_INACTIVITY_DAMAGE * ol_turns_to_cool(&world->rules, ol_shot_heat(OL_MIN_POWER));
    const double theirs = firing ? ol_max(enemy->usual_power, OL_MIN_POWER) : OL_MIN_POWER;
    return (world->self.energy - SAFE_LEAD) / (OL_MIN_POWER + drain) >
           enemy->energy / (theirs + drain);
}

static bool can_stand(const OlWorld *world, const OlEnemyEnergy *enemy, double gap) {
    if (world->tracked_enemies == 0) {
        return world->enemy_count == 0 || world->turn <= FIRST_SIGHT_TURNS;
    }
    return !comes_within(world, gap) && outlasts(world, enemy);
}

bool ol_trial_update(OlTrial *trial, const OlWorld *world, OlEvidence evidence) {
    const OlEnemyEnergy *enemy = evidence.enemy;
    trial->lowered_turn = world->new_round ? 0 : trial->lowered_turn;
    count_events(trial, world, evidence.observation);
    if (!trial->lowered_turn && !can_stand(world, enemy, LOWERING_GAP)) {
        trial->lowered_turn = world->turn;
        trial->strain += LOWERING_STRAIN;
    } else if (trial->lowered_turn && evidence.can_stop && can_stand(world, enemy, RAISING_GAP) &&
               enemy->ready_turn - world->turn >= STOPPING_TURNS) {
        trial->lowered_turn = 0;
    }
    // A bullet that would end the trial if it hit ends it now, while it can still be dodged.
    const double coming = trial->lowered_turn ? 0 : evidence.slipped;
    const double borne = ol_min(FIRST_STRAIN + STRAIN_PER_PARRY * trial->parries, MOST_STRAIN);
    trial->given_up |= trial->ease > EASY_TURNS || trial->strain + coming > borne ||
                       trial->conceded + coming > FIRST_ALLOWANCE + ROUND_ALLOWANCE * world->round;
    return !trial->given_up && !trial->lowered_turn;
}
