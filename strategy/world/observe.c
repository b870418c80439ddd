#include "strategy/world/observe.h"

#include "strategy/world/deaths.h"
#include "strategy/world/team.h"

#include <stddef.h>

enum { MAX_TURN = 1000000000 }; // keeps sums of turns within an int

static int clamp_int(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static void start_round(OlWorld *world, const OlObservation *observation) {
    world->round = observation->round;
    world->turn = 0;
    world->dead = false;
    world->self = ol_sound_state(&world->rules, observation->self);
    world->sweep = 0;
    world->bump_turn = 0;
    world->enemy_count = 0;
    world->last_death_turn = 0;
    ol_world_forget_round(world);
}

static bool is_fatal(const OlRules *rules, double energy) {
    return energy < 0 || (energy == 0 && rules->dies_at_zero);
}

static void note_bump(OlWorld *world, const OlEvent *event) {
    const int slot = ol_world_slot(world, event->bot == world->my_id ? event->victim : event->bot);
    if (slot != OL_NOBODY) {
        world->bump_turn = world->turn;
        world->bump_slot = slot;
    }
}

static void note_event(OlWorld *world, const OlEvent *event) {
    if (event->type == OL_EVENT_BOT_HIT_BOT) {
        note_bump(world, event);
    }
    const bool shot = event->type == OL_EVENT_BULLET_HIT_BOT;
    const bool died =
        event->type == OL_EVENT_BOT_DEATH || (shot && is_fatal(&world->rules, event->energy));
    if (!shot && !died) {
        return;
    }
    if (event->victim == world->my_id) {
        // A hit of our own on the same turn can win back the energy that this one took.
        world->dead |= event->type == OL_EVENT_BOT_DEATH;
        OlContact *shooter = shot ? ol_world_meet(world, event->bullet.owner) : NULL;
        if (shooter) {
            shooter->hit_us_turn = world->turn;
        }
        return;
    }
    OlContact *victim = ol_world_meet(world, event->victim);
    if (victim && died) {
        ol_mark_dead(world, victim);
    } else if (victim) {
        victim->energy = ol_clamp(event->energy, 0, OL_MAX_ENERGY);
    }
}

// Returns the angle that the radar covered this turn.
static double follow_radar(OlWorld *world) {
    const bool unbroken = world->elapsed == 1;
    const double swept =
        unbroken ? ol_wrap(world->self.radar_heading - world->previous_self.radar_heading) : 0;
    world->sweep = swept * world->sweep > 0 ? world->sweep + swept : swept;
    return swept;
}

static void list_tracked(OlWorld *world) {
    world->tracked_enemies = 0;
    world->tracked_teammates = 0;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *contact = &world->contacts[slot];
        if (contact->tracked && contact->teammate) {
            world->teammates[world->tracked_teammates++] = slot;
        } else if (contact->tracked) {
            world->enemies[world->tracked_enemies++] = slot;
        }
    }
}

bool ol_world_observe(OlWorld *world, const OlObservation *observation) {
    const int turn = clamp_int(observation->turn, 1, MAX_TURN);
    const bool new_round = observation->round != world->round || world->turn == 0;
    if (new_round) {
        start_round(world, observation);
    } else if (world->dead || turn <= world->turn) {
        return false;
    }
    world->new_round = new_round;
    world->elapsed = turn - world->turn;
    world->turn = turn;
    world->drawing = observation->drawing;
    world->previous_self = world->self;
    world->self = ol_sound_state(&world->rules, observation->self);
    world->dead = observation->self.energy < -OL_DISABLED_ENERGY;

    // Our scans shut out the older ones in reports, so a contact gains one sighting a tick at most,
    // and no change between `previous` and `latest` goes by unseen. A fatal hit follows the scan.
    for (int i = 0; i < observation->scan_count; i++) {
        const OlScan *scan = &observation->scans[i];
        ol_world_sight(world, scan->id, (OlSighting){turn, scan->body, scan->energy});
    }
    for (int i = 0; i < observation->message_count; i++) {
        ol_team_receive(world, &observation->messages[i]);
    }
    for (int i = 0; i < observation->event_count; i++) {
        note_event(world, &observation->events[i]);
    }
    if (!world->dead) {
        const int enemy_count = clamp_int(observation->enemy_count, 0, OL_MAX_BOTS);
        if (enemy_count < world->enemy_count) {
            world->last_death_turn = turn;
        }
        world->enemy_count = enemy_count;
        ol_infer_deaths(world, follow_radar(world));
    }
    list_tracked(world);
    return true;
}
