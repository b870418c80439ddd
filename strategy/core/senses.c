#include "strategy/core/senses.h"

static bool is_told(const OlEvent *event, int id) {
    switch (event->type) {
    case OL_EVENT_BULLET_HIT_BOT:
        return event->bullet.owner == id || event->victim == id;
    case OL_EVENT_BOT_HIT_WALL:
        return event->victim == id;
    case OL_EVENT_BOT_HIT_BOT:
    case OL_EVENT_WON_ROUND:
    case OL_EVENT_SKIPPED_TURN:
        return event->bot == id;
    case OL_EVENT_BOT_DEATH:
        return true;
    default:
        return event->bullet.owner == id;
    }
}

int ol_tell_event(const OlEvent *event, int id, OlEvent *told) {
    int count = 0;
    if (is_told(event, id)) {
        told[count++] = *event;
    }
    // Each owner of two colliding bullets hears of its own one first.
    if (event->type == OL_EVENT_BULLET_HIT_BULLET && event->other_bullet.owner == id) {
        told[count] = *event;
        told[count].bullet = event->other_bullet;
        told[count++].other_bullet = event->bullet;
    }
    return count;
}
