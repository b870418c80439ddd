#include "strategy/kit/world_model.h"

#include "strategy/world/draw_contacts.h"
#include "strategy/world/observe.h"
#include "strategy/world/predict.h"
#include "strategy/world/team.h"

#include <stdlib.h>

OlWorldModel *ol_world_model_create(const OlGame *game) {
    OlWorldModel *model = malloc(sizeof *model);
    if (model) {
        ol_world_init(&model->world, game);
        model->droid = game->droid;
    }
    return model;
}

void ol_world_model_destroy(OlWorldModel *model) { free(model); }

void ol_world_model_observe(OlWorldModel *model, const OlObservation *observation) {
    // A sweep that shows nobody would prove that they are dead or gone.
    OlObservation seen = *observation;
    seen.self.radar_heading = model->droid ? 0 : seen.self.radar_heading;
    ol_world_observe(&model->world, &seen);
}

OlBotState ol_world_model_self(const OlWorldModel *model) { return model->world.self; }

static int list_bots(const OlWorld *world, const int *slots, int count, OlTrackedBot *bots) {
    for (int i = 0; i < count; i++) {
        const OlContact *contact = &world->contacts[slots[i]];
        bots[i] = (OlTrackedBot){contact->id, ol_age(world, contact), contact->latest.body,
                                 contact->energy, contact->turn_rate};
    }
    return count;
}

int ol_world_model_enemies(const OlWorldModel *model, OlTrackedBot bots[OL_MAX_BOTS]) {
    return list_bots(&model->world, model->world.enemies, model->world.tracked_enemies, bots);
}

int ol_world_model_teammates(const OlWorldModel *model, OlTrackedBot bots[OL_MAX_BOTS]) {
    return list_bots(&model->world, model->world.teammates, model->world.tracked_teammates, bots);
}

int ol_world_model_nearest_enemy(const OlWorldModel *model) {
    const OlWorld *world = &model->world;
    int nearest = OL_NOBODY;
    double least = INFINITY;
    for (int i = 0; i < world->tracked_enemies; i++) {
        const double distance =
            ol_distance(world->self.body.position, ol_seen_at(ol_enemy(world, i)));
        if (distance < least) {
            least = distance;
            nearest = ol_enemy(world, i)->id;
        }
    }
    return nearest;
}

const OlContact *ol_tracked_contact(const OlWorld *world, int id) {
    const int slot = ol_world_slot(world, id);
    return slot != OL_NOBODY && world->contacts[slot].tracked ? &world->contacts[slot] : NULL;
}

OlBody ol_body_after(const OlWorld *world, const OlCommand *command) {
    return ol_drive(&world->rules, world->self.body, command->target_speed, command->body_turn);
}

bool ol_world_model_predict(const OlWorldModel *model, int id, int turns_ahead, OlVec *position) {
    const OlContact *contact = ol_tracked_contact(&model->world, id);
    if (contact) {
        *position = ol_predict_position(&model->world, contact, turns_ahead);
    }
    return contact != NULL;
}

void ol_world_model_share(const OlWorldModel *model, int target_id, OlCommand *command) {
    ol_team_report(&model->world, target_id, command);
}

void ol_world_model_draw(const OlWorldModel *model, int target_id, OlCommand *command) {
    if (model->world.drawing) {
        ol_draw_contacts(&model->world, ol_tracked_contact(&model->world, target_id), command);
    }
}
