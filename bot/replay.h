// Plays a recorded conversation to a brain again, and compares its intents with the recorded ones.
#ifndef OUTLAST_BOT_REPLAY_H
#define OUTLAST_BOT_REPLAY_H

#include "bot/options.h"

#include <outlast/exit_status.h>

// The options name the file, and may override its brain, settings and seed. Anything but
// OL_EXIT_OK comes with an error.
OlExitStatus ol_replay(const OlOptions *options, const OlBrainType *const *brains, OlError *error);

#endif
