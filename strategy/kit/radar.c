#include <outlast/radar.h>

#include "strategy/kit/world_model.h"
#include "strategy/world/scan.h"

static const double LOCK_MARGIN = 8 * OL_DEGREE; // swept beyond where the bot can be

void ol_radar_lock(const OlWorldModel *model, int id, OlCommand *command) {
    const OlWorld *world = &model->world;
    const OlContact *contact = ol_tracked_contact(world, id);
    const OlBody next = ol_body_after(world, command);
    const double carried = ol_wrap(next.heading - world->self.body.heading) +
                           ol_clamp(command->gun_turn, -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
    const double turn = contact
                            ? ol_scan_contact(world, contact, next.position, carried, LOCK_MARGIN)
                            : ol_scan_oldest(world, next.position, carried);
    command->radar_turn = ol_scan_teammates(world, next.position, carried, turn);
}

void ol_radar_scan_all(const OlWorldModel *model, OlCommand *command) {
    ol_radar_lock(model, OL_NOBODY, command);
}
