#include "strategy/flagship/predict/hit_log.h"

#include "strategy/flagship/kernels/hazard_inputs.h"

void ol_hit_log_add(OlHitLog *log, int shooter, int victim, int turn) {
    log->bots[shooter].victim = victim;
    log->bots[shooter].victim_turn = turn;
    log->bots[victim].attacker = shooter;
    log->bots[victim].attacker_turn = turn;
}

static void note_hit(OlHitLog *log, const OlTracks *tracks, const OlEvent *hit) {
    const int shooter = ol_index_of(tracks, hit->bullet.owner);
    const int victim = ol_index_of(tracks, hit->victim);
    if (shooter == OL_NOBODY || victim == OL_NOBODY) {
        return;
    }
    const double damage = ol_bullet_damage(ol_clamp(hit->bullet.power, OL_MIN_POWER, OL_MAX_POWER));
    ol_hit_log_add(log, shooter, victim, tracks->world->turn);
    if (shooter == OL_US) {
        log->bots[victim].our_hit_turn = tracks->world->turn;
        log->bots[victim].round_damage_from_us += damage;
        log->bots[victim].damage_from_us += damage;
    } else {
        log->bots[shooter].hit_us_turn = tracks->world->turn;
        log->bots[shooter].damage_to_us += damage;
    }
}

void ol_hit_log_update(OlHitLog *log, const OlTracks *tracks, const OlObservation *observation) {
    for (int bot = 0; bot < tracks->capacity && tracks->world->new_round; bot++) {
        OlHitRecord *record = &log->bots[bot];
        *record = (OlHitRecord){.damage_from_us = record->damage_from_us,
                                .damage_to_us = record->damage_to_us,
                                .close_turns = record->close_turns};
    }
    for (int i = 0; i < observation->event_count; i++) {
        if (observation->events[i].type == OL_EVENT_BULLET_HIT_BOT) {
            note_hit(log, tracks, &observation->events[i]);
        }
    }
}

void ol_hit_log_count_turn(OlHitLog *log, const OlTracks *tracks) {
    const OlWorld *world = tracks->world;
    for (int i = 1; i < tracks->present_count; i++) {
        const OlVec there = ol_position_of(tracks, tracks->present[i], world->turn);
        log->bots[tracks->present[i]].close_turns +=
            ol_pressure_at((float)ol_distance_squared(world->self.body.position, there));
    }
}
