// Admits the practice server's clients, and passes their messages on to the game.
#ifndef OUTLAST_ARENA_LOBBY_H
#define OUTLAST_ARENA_LOBBY_H

#include "arena/server/game.h"

typedef struct Lobby {
    const char *bot_secrets, *controller_secrets; // separated by commas; "" admits everyone
    Clients clients;
    Game game;
} Lobby;

OlHubSetup lobby_hub_setup(Lobby *lobby);

#endif
