// Readying a run's entrants for Tank Royale.
#ifndef OUTLAST_ARENA_ADMISSION_H
#define OUTLAST_ARENA_ADMISSION_H

#include "arena/run/venue.h"
#include "arena/system/sockets.h"
#include "arena/venues/tank_royale/bot_directory.h"

// Where the official APIs look for a server when nothing says otherwise.
enum { OL_USUAL_PORT = 7654 };

// An entrant's `admitted`.
typedef struct OlAdmitted {
    OlBotDirectory directory; // zeroes for brains

    // An awaited entrant keeps these for the whole run, so that they are set only once.
    int *listeners; // one for each bot, or NULL
    char secret[OL_SECRET_BYTES];
} OlAdmitted;

void ol_admit_to_tank_royale(OlRun *run);
void ol_dismiss_from_tank_royale(OlEntrant *entrant);

// Whether the program of a bot that runs in place has been edited or rebuilt since it was admitted.
bool ol_has_changed(const OlEntrant *entrant);

#endif
