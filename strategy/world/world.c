#include "strategy/world/world.h"

#include "strategy/world/deaths.h"
#include "strategy/world/team.h"

#include <stddef.h>

// Far beyond any real game. They keep sums finite and casts defined.
#define MAX_ENERGY 1e5
#define MAX_SIDE 1e5
enum { MAX_TURN = 1000000000 };

static int clamp_int(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static double sound_angle(double angle) { return ol_clamp(ol_wrap(angle), -OL_PI, OL_PI); }

static OlBody sound_body(const OlRules *rules, OlBody body) {
    return (OlBody){ol_nearest_inside(rules, body.position, 0), sound_angle(body.heading),
                    ol_clamp(body.speed, -OL_MAX_SPEED, OL_MAX_SPEED)};
}

static OlBotState sound_state(const OlRules *rules, OlBotState state) {
    return (OlBotState){.body = sound_body(rules, state.body),
                        .energy = ol_clamp(state.energy, 0, MAX_ENERGY),
                        .gun_heading = sound_angle(state.gun_heading),
                        .radar_heading = sound_angle(state.radar_heading),
                        .gun_heat = ol_clamp(state.gun_heat, 0, OL_START_GUN_HEAT)};
}

static OlContact unseen_contact(int id, bool teammate) {
    return (OlContact){.id = id,
                       .teammate = teammate,
                       .alive = true,
                       .energy = OL_START_ENERGY,
                       .target_id = OL_NOBODY};
}

int ol_world_slot(const OlWorld *world, int id) {
    for (int slot = 0; slot < world->contact_count; slot++) {
        if (world->contacts[slot].id == id) {
            return slot;
        }
    }
    return OL_NOBODY;
}

// The contact with this id, new if need be. NULL for ourselves, or when no slot is free.
static OlContact *meet(OlWorld *world, int id) {
    const int slot = ol_world_slot(world, id);
    if (slot != OL_NOBODY) {
        return &world->contacts[slot];
    }
    if (id < 0 || id == world->my_id || world->contact_count == OL_MAX_BOTS) {
        return NULL;
    }
    world->contacts[world->contact_count] = unseen_contact(id, false);
    return &world->contacts[world->contact_count++];
}

void ol_world_init(OlWorld *world, const OlGame *game) {
    *world = (OlWorld){.rules = game->rules, .my_id = game->my_id};
    world->rules.width = ol_clamp(game->rules.width, 4 * OL_BOT_RADIUS, MAX_SIDE);
    world->rules.height = ol_clamp(game->rules.height, 4 * OL_BOT_RADIUS, MAX_SIDE);
    for (int i = 0; i < game->teammate_count && i < OL_MAX_BOTS; i++) {
        OlContact *contact = meet(world, game->teammate_ids[i]);
        if (contact) {
            contact->teammate = true;
        }
    }
}

int ol_world_sight(OlWorld *world, int id, OlSighting sighting) {
    OlContact *contact = meet(world, id);
    if (!contact) {
        return OL_NOBODY;
    }
    // Only a sighting from after a supposed death disproves it.
    if (sighting.turn > contact->latest.turn && sighting.turn > contact->death_turn) {
        contact->previous = contact->latest;
        contact->latest = (OlSighting){sighting.turn, sound_body(&world->rules, sighting.body),
                                       ol_clamp(sighting.energy, 0, MAX_ENERGY)};
        const double turned =
            ol_wrap(contact->latest.body.heading - contact->previous.body.heading);
        contact->turn_rate =
            contact->previous.turn ? turned / (sighting.turn - contact->previous.turn) : 0;
        contact->energy = contact->latest.energy;
        contact->alive = true;
        contact->tracked = true;
        contact->death_turn = 0;
        contact->unseen_arc = 0;
    }
    return (int)(contact - world->contacts);
}

static void start_round(OlWorld *world, const OlObservation *observation) {
    world->round = observation->round;
    world->turn = 0;
    world->dead = false;
    world->self = sound_state(&world->rules, observation->self);
    world->sweep = 0;
    world->bump_turn = 0;
    world->enemy_count = 0;
    world->last_death_turn = 0;
    for (int slot = 0; slot < world->contact_count; slot++) {
        OlContact *contact = &world->contacts[slot];
        *contact = unseen_contact(contact->id, contact->teammate);
    }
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
        OlContact *shooter = shot ? meet(world, event->bullet.owner) : NULL;
        if (shooter) {
            shooter->hit_us_turn = world->turn;
        }
        return;
    }
    OlContact *victim = meet(world, event->victim);
    if (victim && died) {
        ol_mark_dead(world, victim);
    } else if (victim) {
        victim->energy = ol_clamp(event->energy, 0, MAX_ENERGY);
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
    world->self = sound_state(&world->rules, observation->self);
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

double ol_half_cone(OlVec viewpoint, OlVec centre, double reach) {
    const double tangent_squared = ol_distance_squared(viewpoint, centre) - reach * reach;
    return tangent_squared > 0 ? ol_angle((OlVec){sqrt(tangent_squared), reach}) : OL_PI;
}

double ol_rival_distance_squared(const OlWorld *world, const OlContact *contact) {
    double nearest = MAX_SIDE * MAX_SIDE;
    for (int slot = 0; slot < world->contact_count; slot++) {
        const OlContact *rival = &world->contacts[slot];
        if (rival->tracked && rival != contact) {
            nearest = ol_min(nearest, ol_distance_squared(ol_seen_at(contact), ol_seen_at(rival)));
        }
    }
    return nearest;
}
