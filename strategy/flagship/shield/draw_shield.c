#include "strategy/flagship/shield/draw_shield.h"

#define SHIELD_COLOUR 0x40C8FFE0U
#define SHIELD_RADIUS 40.0

void ol_draw_shield(const OlShield *shield, OlCommand *command) {
    if (shield->raised) {
        ol_draw_part(command, "Shield: it stands still, and shoots bullets down");
        ol_draw_circle(command, shield->tracks->world->self.body.position, SHIELD_RADIUS,
                       SHIELD_COLOUR);
    }
}
