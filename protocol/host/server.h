// What a server reads from bots and controllers, and what it tells bots. Readers note a problem in
// `json`; the caller owns every message that a writer returns.
#ifndef OUTLAST_PROTOCOL_HOST_SERVER_H
#define OUTLAST_PROTOCOL_HOST_SERVER_H

#include "protocol/host/parts.h"

// `game` is the last one that a controller asked for, or NULL.
cJSON *ol_server_handshake(const char *session_id, const OlGameRecord *game, OlStartTerms terms);

// How a bot introduced itself.
typedef struct OlBotHandshake {
    OlParticipant participant; // without an id
    bool takes_batches;        // of team messages
    OlWireStart start;
    cJSON *profile; // the fields that observers are told; the caller deletes it
} OlBotHandshake;

OlBotHandshake ol_read_bot_handshake(OlJsonReader *json, const cJSON *message);

// Appends a copy of the bot's profile to a list, and returns the copy.
cJSON *ol_append_profile(cJSON *list, const OlBotHandshake *handshake);

// The game that a StartGame asks for, still without participants.
OlGameRecord ol_read_start_game(OlJsonReader *json, const cJSON *message, OlStartTerms *terms);

// `handshakes` are by seat, like the participants, whose ids ascend.
cJSON *ol_game_started_for_bot(const OlGameRecord *game, OlStartTerms terms,
                               const OlBotHandshake *const *handshakes, int seat);
cJSON *ol_tick_for_bot(const OlObservation *observation, const OlWireBot *self);
cJSON *ol_skipped_turn(int turn);
cJSON *ol_round_ended_for_bot(const OlResults *results, const OlScore *own);
cJSON *ol_game_ended_for_bot(const OlResults *results, const OlScore *own);

#endif
