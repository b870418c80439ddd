// The connection loop: joins a server, plays, and reconnects until that is of no use.
#ifndef OUTLAST_BOT_CONNECTION_LOOP_H
#define OUTLAST_BOT_CONNECTION_LOOP_H

#include "bot/brain_config.h"
#include "bot/config.h"
#include "bot/transcript.h"

#include <outlast/exit_status.h>

// Seconds to keep trying, or INFINITY.
typedef struct OlWaitLimits {
    double at_start;   // for a server that has not been seen
    double after_loss; // for one that has gone away
} OlWaitLimits;

// Plays until a signal comes or trying again would not help. `transcript` may be NULL. Anything
// but OL_EXIT_OK comes with an error.
OlExitStatus ol_run_connection_loop(const OlConfig *config, const OlBrainConfig *brain,
                                    OlTranscript *transcript, OlWaitLimits limits, OlError *error);

#endif
