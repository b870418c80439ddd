#include "strategy/published/recipe/log.h"

#include <stdio.h>

static void log_about(const OlTurn *turn, const OlContact *contact, const char *news) {
    char line[96];
    snprintf(line, sizeof line, "round %d, turn %d: bot %d %s", turn->world->round,
             turn->world->turn, contact->id, news);
    ol_command_log(turn->command, line);
}

void ol_log_news(OlLogbook *logbook, const OlTurn *turn) {
    const OlWorld *world = turn->world;
    const int logged_until = logbook->round == world->round ? logbook->turn : 0;
    for (int slot = 0; slot < world->contact_count; slot++) {
        if (world->contacts[slot].death_turn > logged_until) {
            log_about(turn, &world->contacts[slot], "is dead");
        }
    }
    if (turn->plan.target && turn->plan.target != turn->last_plan.target) {
        log_about(turn, turn->plan.target, "is the target");
    }
    *logbook = (OlLogbook){world->round, world->turn};
}
