// The melee radar: always toward the bot seen longest ago, which is a lock when one is left.
#include "strategy/published/recipe/part.h"
#include "strategy/world/scan.h"

static void decide(void *state, OlTurn *turn) {
    (void)state;
    OlPlan *plan = &turn->plan;
    turn->command->radar_turn = ol_scan_oldest(turn->world, plan->next.position, plan->carried);
    plan->locked = plan->target && ol_age(turn->world, plan->target) == 0;
}

const OlPart ol_radar_oldest = {.decide = decide};
