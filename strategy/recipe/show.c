#include "strategy/recipe/show.h"

#include <stdio.h>

static const uint32_t ENEMY = 0xFFB000FF, TARGET = 0xFF3030FF, TEAMMATE = 0x40A0FFFF;
static const uint32_t REACH = 0xFFFFFF30;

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

void ol_draw_contacts(const OlWorld *world, const OlContact *target, OlCommand *command) {
    const double ring = 1.5 * OL_BOT_RADIUS;
    const double course_turns = 8;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *contact = &world->contacts[slot];
        if (!contact->tracked) {
            continue;
        }
        const OlBody body = contact->latest.body;
        const uint32_t colour = contact == target ? TARGET : contact->teammate ? TEAMMATE : ENEMY;
        ol_draw_circle(command, body.position, ring, colour);
        ol_draw_line(command, body.position,
                     ol_project(body.position, body.heading, body.speed * course_turns), colour);
        ol_draw_circle(command, body.position, ring + OL_MAX_SPEED * ol_age(world, contact), REACH);
    }
}
