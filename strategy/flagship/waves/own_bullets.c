#include "strategy/flagship/waves/own_bullets.h"

#include <string.h>

// A full list loses its oldest.
static void append(OlBulletList *list, OlOwnBullet bullet) {
    if (list->count == OL_MAX_OWN_BULLETS) {
        memmove(list->items, list->items + 1, (size_t)--list->count * sizeof *list->items);
    }
    list->items[list->count++] = bullet;
}

static void note_fired(OlOwnBullets *bullets, const OlTracks *tracks, const OlBullet *fired) {
    const int turn = tracks->world->turn - 1;
    const double speed = ol_bullet_speed(ol_clamp(fired->power, OL_MIN_POWER, OL_MAX_POWER));
    const OlOwnBullet bullet = {fired->id,
                                {ol_position_of(tracks, OL_US, turn), speed, turn},
                                ol_direction(fired->heading),
                                OL_NOBODY,
                                tracks->world->tracked_teammates > 0};
    append(&bullets->flying, bullet);
    append(&bullets->fired, bullet);
}

// `victim` is an index, or OL_NOBODY.
static void note_end(OlOwnBullets *bullets, const OlTracks *tracks, const OlBullet *ended,
                     int victim) {
    OlBulletList *flying = &bullets->flying;
    for (int i = 0; i < flying->count && ended->owner == tracks->world->my_id; i++) {
        if (flying->items[i].id == ended->id) {
            flying->items[i].victim = victim;
            append(&bullets->ended, flying->items[i]);
            flying->items[i] = flying->items[--flying->count];
            return;
        }
    }
}

void ol_own_bullets_update(OlOwnBullets *bullets, const OlTracks *tracks,
                           const OlObservation *observation) {
    bullets->flying.count = tracks->world->new_round ? 0 : bullets->flying.count;
    bullets->fired.count = 0;
    bullets->ended.count = 0;
    // Shots first: a bullet can end on the turn of its firing.
    for (int i = 0; i < observation->event_count; i++) {
        if (observation->events[i].type == OL_EVENT_BULLET_FIRED) {
            note_fired(bullets, tracks, &observation->events[i].bullet);
        }
    }
    for (int i = 0; i < observation->event_count; i++) {
        const OlEvent *event = &observation->events[i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT) {
            note_end(bullets, tracks, &event->bullet, ol_index_of(tracks, event->victim));
        } else if (event->type == OL_EVENT_BULLET_HIT_WALL) {
            note_end(bullets, tracks, &event->bullet, OL_NOBODY);
        } else if (event->type == OL_EVENT_BULLET_HIT_BULLET) {
            note_end(bullets, tracks, &event->bullet, OL_NOBODY);
            note_end(bullets, tracks, &event->other_bullet, OL_NOBODY);
        }
    }
}
