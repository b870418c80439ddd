#include <outlast/rules.h>

static OlRules shared_rules(double width, double height) {
    return (OlRules){
        .width = width, .height = height, .cooling_rate = 0.1, .inactivity_turns = 450};
}

OlRules ol_tank_royale_rules(double width, double height) {
    OlRules rules = shared_rules(width, height);
    rules.instant_stop = true;
    rules.halving_reverse = true;
    rules.collision_returns_both = true;
    rules.friendly_points = true;
    return rules;
}

OlRules ol_classic_rules(double width, double height) {
    OlRules rules = shared_rules(width, height);
    rules.turns_before_moving = true;
    rules.square_bots = true;
    rules.cools_while_firing = true;
    rules.scans_follow_hits = true;
    rules.dies_at_zero = true;
    rules.survival_per_death = true;
    rules.hit_delay = 1;
    rules.bullets_take_turns = true;
    rules.leader_energy = 100;
    rules.leader_death_damage = 30;
    rules.pays_all_survivors = true;
    rules.team_kill_bonus = true;
    return rules;
}
