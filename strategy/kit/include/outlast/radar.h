// The radar. Each call sets the command's radar_turn, and allows for the speed and the turns of
// body and gun that are already in it: call it last.
#ifndef OUTLAST_RADAR_H
#define OUTLAST_RADAR_H

#include <outlast/world_model.h>

// The melee radar: goes round until it has found everyone, then always turns toward the bot seen
// longest ago. With one enemy left, that is a lock.
void ol_radar_scan_all(const OlWorldModel *model, OlCommand *command);

// Stays on one bot, with a glance at any teammate that has long gone unseen. While that bot is not
// tracked, it is ol_radar_scan_all.
void ol_radar_lock(const OlWorldModel *model, int id, OlCommand *command);

#endif
