#include "strategy/world/draw_contacts.h"

static const uint32_t ENEMY = 0xFFB000FF, TARGET = 0xFF3030FF, TEAMMATE = 0x40A0FFFF;
static const uint32_t REACH = 0xFFFFFF30;

void ol_draw_contacts(const OlWorld *world, const OlContact *target, OlCommand *command) {
    const double ring = 1.5 * OL_BOT_RADIUS;
    const double course_turns = 8;
    ol_draw_part(command, "Last seen, with the reach since: red is its target");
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
