// Which teammates may be sent our reports. A server does not say what a teammate is written on, and
// one on the official .NET API stops reading from the server when a report reaches it.
#ifndef OUTLAST_BOT_LISTENERS_H
#define OUTLAST_BOT_LISTENERS_H

#include <outlast/command.h>

// Start from {0} in each game.
typedef struct OlListeners {
    bool has_reported[OL_MAX_BOTS]; // by index in OlGame.teammate_ids
} OlListeners;

void ol_listeners_observe(OlListeners *listeners, const OlGame *game, const OlObservation *seen);

// Addresses the command's reports to those teammates alone that have sent one, as far as the
// command has room. The brain's other messages stay as they are. False if a teammate was left out.
bool ol_listeners_address(const OlListeners *listeners, const OlGame *game, OlCommand *command);

#endif
