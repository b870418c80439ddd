// Staying at a server: joining, waiting, coming back and knowing when to leave.
#ifndef OUTLAST_BOT_ATTEND_H
#define OUTLAST_BOT_ATTEND_H

#include "bot/config.h"
#include "bot/player.h"
#include "bot/transcript.h"

#include <outlast/client.h>

// Seconds to keep trying, or INFINITY.
typedef struct OlPatience {
    double at_start;   // for a server that has not been seen
    double after_loss; // for one that has gone away
} OlPatience;

// Plays until a signal comes or the server is a lost cause. `transcript` may be NULL. Anything
// but OL_EXIT_OK comes with an error.
OlExitStatus ol_attend(const OlConfig *config, const OlPlayer *player, OlTranscript *transcript,
                       OlPatience patience, OlError *error);

#endif
