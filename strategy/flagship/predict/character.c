#include "strategy/flagship/predict/character.h"

// Usual sizes, which become the middle of an input's range. The ranges only spread the inputs.
#define USUAL_TAKEN 0.07F // damage for each close turn
#define USUAL_DEALT 0.25F
#define USUAL_CLOSE_TURNS 500.0F
#define USUAL_ROUND_DAMAGE 30.0F
#define USUAL_HIT_AGE 40.0F
#define USUAL_WAIT 15.0F // turns with a cool gun
#define USUAL_HIT_RATE 0.2F
#define USUAL_POWER 2.0F
#define USUAL_SPREAD 50.0F
#define AIMING_SCALE 5
#define TARGET_SCORE_SCALE 2

// An enemy starts with so many close turns, or shots, at the usual rate.
#define PRIOR_TAKEN_TURNS 500.0F
#define PRIOR_DEALT_TURNS 300.0F
#define PRIOR_SHOTS 10.0F

static float rate_input(double amount, double count, float usual, float prior) {
    return ol_rescalef(((float)amount + usual * prior) / ((float)count + prior), usual, -3, 3);
}

void ol_write_character(const OlCharacterSources *sources, float inputs[OL_CHARACTER_INPUTS]) {
    const OlHitRecord *record = sources->record;
    const OlHabits *habits = sources->habits;
    const int turn = sources->world->turn;
    const bool hit_another = record->victim_turn && record->victim != OL_US;
    const float *paths = sources->as_target->visits.predictor_scores;
    const float *aims = sources->as_shooter->hits.predictor_scores;
    const float own[] = {
        // What has passed between us.
        rate_input(record->damage_to_us, record->close_turns, USUAL_TAKEN, PRIOR_TAKEN_TURNS),
        rate_input(record->damage_from_us, record->close_turns, USUAL_DEALT, PRIOR_DEALT_TURNS),
        ol_rescalef((float)record->close_turns, USUAL_CLOSE_TURNS, -1.5F, 1.5F),
        ol_rescalef((float)record->round_damage_from_us, USUAL_ROUND_DAMAGE, -0.5F, 2.5F),
        // Whether it is busy with another, or holds its fire.
        ol_rescalef((float)(hit_another ? turn - record->victim_turn : OL_NO_HIT), USUAL_HIT_AGE, 3,
                    -0.5F),
        ol_rescalef((float)ol_turns_ready(habits, &sources->world->rules, turn), USUAL_WAIT, -0.5F,
                    3),
        // How well it hits anyone, how well we foretell its paths, and how it aims.
        rate_input(sources->as_shooter->hits.count, habits->shots, USUAL_HIT_RATE, PRIOR_SHOTS),
        TARGET_SCORE_SCALE * paths[OL_PREDICTOR_FORWARD],
        TARGET_SCORE_SCALE * paths[OL_PREDICTOR_PATTERN],
        aims[OL_PREDICTOR_JUST_SEEN],
        aims[OL_PREDICTOR_STALE_LINEAR],
        aims[OL_PREDICTOR_FORWARD],
    };
    enum { OWN = sizeof own / sizeof *own };
    _Static_assert(OL_FIRST_CHARACTER_INPUT + OWN == OL_FIRST_HAZARD_HABIT &&
                       OWN + OL_HAZARD_HABITS + 2 == OL_CHARACTER_INPUTS,
                   "all are written");
    memcpy(inputs, own, sizeof own);
    ol_write_habits(habits, inputs + OWN);
    float *rest = inputs + OWN + OL_HABITS;
    for (int i = 0; i < OL_AIMING_HABITS; i++) {
        *rest++ = AIMING_SCALE * habits->aiming[i];
    }
    *rest++ = (float)habits->shot_power - USUAL_POWER;
    *rest = ol_rescalef(sources->spread, USUAL_SPREAD, -3, 3);
}
