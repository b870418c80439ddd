// What a controller says to a server, and what it learns of the bots there.
#ifndef OUTLAST_PROTOCOL_CONTROLLER_H
#define OUTLAST_PROTOCOL_CONTROLLER_H

#include "protocol/host/parts.h"

typedef struct OlJoinedBot {
    char session[OL_NAME_BYTES], host[OL_NAME_BYTES];
    char description[OL_NAME_BYTES]; // or ""
    int port;
} OlJoinedBot;

// Answers a ServerHandshake. The caller owns each message that is returned here.
cJSON *ol_controller_handshake(const cJSON *server_handshake);

// Returns how many bots a BotListUpdate lists, and passes over any beyond OL_MAX_BOTS.
int ol_read_bot_list(OlJsonReader *json, const cJSON *message, OlJoinedBot bots[OL_MAX_BOTS]);

cJSON *ol_start_game(const OlGameRecord *game, OlStartTerms terms, const OlJoinedBot *bots,
                     int bot_count);

// The id that a GameStartedEventForObserver gives to the bot with this session, or OL_NOBODY.
int ol_id_of_session(const cJSON *game_started, const char *session);

#endif
