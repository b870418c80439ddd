#include "strategy/world/world.h"

#include <stddef.h>

// Far beyond any real game, to keep sums finite and casts defined.
#define MAX_SIDE 1e5

static double sound_angle(double angle) { return ol_clamp(ol_wrap(angle), -OL_PI, OL_PI); }

static OlBody sound_body(const OlRules *rules, OlBody body) {
    return (OlBody){ol_nearest_inside(rules, body.position, 0), sound_angle(body.heading),
                    ol_clamp(body.speed, -OL_MAX_SPEED, OL_MAX_SPEED)};
}

OlBotState ol_sound_state(const OlRules *rules, OlBotState state) {
    return (OlBotState){.body = sound_body(rules, state.body),
                        .energy = ol_clamp(state.energy, 0, OL_MAX_ENERGY),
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

OlContact *ol_world_meet(OlWorld *world, int id) {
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
        OlContact *contact = ol_world_meet(world, game->teammate_ids[i]);
        if (contact) {
            contact->teammate = true;
        }
    }
}

void ol_world_forget_round(OlWorld *world) {
    for (int slot = 0; slot < world->contact_count; slot++) {
        OlContact *contact = &world->contacts[slot];
        *contact = unseen_contact(contact->id, contact->teammate);
    }
}

int ol_world_sight(OlWorld *world, int id, OlSighting sighting) {
    OlContact *contact = ol_world_meet(world, id);
    if (!contact) {
        return OL_NOBODY;
    }
    // Only a sighting from after a supposed death disproves it.
    if (sighting.turn > contact->latest.turn && sighting.turn > contact->death_turn) {
        contact->previous = contact->latest;
        contact->latest = (OlSighting){sighting.turn, sound_body(&world->rules, sighting.body),
                                       ol_clamp(sighting.energy, 0, OL_MAX_ENERGY)};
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
