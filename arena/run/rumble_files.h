// arena/battle --compare and --merge, which read saved rumbles and fight nothing.
#ifndef OUTLAST_ARENA_RUMBLE_FILES_H
#define OUTLAST_ARENA_RUMBLE_FILES_H

#include "arena/run/options.h"

// Both end the process, with the reason, if the files do not belong together. False if the result
// could not be saved.
bool compare_rumbles(const BattleOptions *options);
bool merge_rumbles(const BattleOptions *options);

#endif
