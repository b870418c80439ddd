#include "strategy/flagship/value/value.h"

static const OlOutlook *outlook_of(const OlWorld *world) {
    if (world->sides.two && world->enemy_count + world->tracked_teammates > 1) {
        return &OL_TEAM_OUTLOOK;
    }
    return ol_is_duel(world) ? &OL_DUEL_OUTLOOK : &OL_MELEE_OUTLOOK;
}

void ol_value_update(OlValue *value) {
    value->outlook = outlook_of(value->tracks->world);
    value->prices = value->outlook->prices(value);
}

OlTerms ol_hit_score(double power, double energy, double earlier) {
    const double damage = ol_bullet_damage(power), scored = ol_min(damage, energy);
    OlTerms terms = {1, {{"damage", scored}}};
    if (damage > scored) {
        ol_terms_add(&terms, "kill bonus", OL_BULLET_KILL_BONUS * (earlier + scored));
    }
    return terms;
}

OlTerms ol_change_worth(OlPointsToCome *to_come, const OlValue *value, double own_energy,
                        double gain, int enemy, double damage) {
    OlTerms terms = to_come(value, own_energy + gain, enemy, damage);
    ol_terms_add_all(&terms, to_come(value, own_energy, OL_NOBODY, 0), -1);
    return terms;
}

OlTerms ol_shot_worth(const OlValue *value, double power) {
    return value->tuning->thrift ? value->outlook->shot(value, power) : (OlTerms){0};
}

OlTerms ol_hit_worth(const OlValue *value, int enemy, double power) {
    return value->outlook->hit(value, enemy, power);
}

// Without thrift energy is free, so any hit pays, as in a melee.
OlTerms ol_plan_worth(const OlValue *value, OlShotPlan plan) {
    return (value->tuning->thrift ? value->outlook : &OL_MELEE_OUTLOOK)->plan(value, plan);
}

double ol_most_power(const OlValue *value, int enemy) {
    return value->outlook->most_power(value, enemy);
}
