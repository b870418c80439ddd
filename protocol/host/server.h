// What a server reads from bots and controllers, and what it tells bots. Readers note a problem in
// `json`; the caller owns every message that a writer returns.
#ifndef OUTLAST_PROTOCOL_HOST_SERVER_H
#define OUTLAST_PROTOCOL_HOST_SERVER_H

#include "protocol/host/parts.h"

cJSON *ol_server_handshake(const char *session_id);

// How a bot introduced itself.
typedef struct OlApplicant {
    OlParticipant participant; // without an id
    bool droid;
    OlWireStart start;
    cJSON *profile; // the fields that observers are told; the caller deletes it
} OlApplicant;

OlApplicant ol_read_bot_handshake(OlJsonReader *json, const cJSON *message);

// Appends a copy of the bot's profile to a list, and returns the copy.
cJSON *ol_append_profile(cJSON *list, const OlApplicant *applicant);

// The game that a StartGame asks for, still without participants.
OlGameRecord ol_read_start_game(OlJsonReader *json, const cJSON *message, OlStartTerms *terms);

cJSON *ol_game_started_for_bot(const OlGameRecord *game, OlStartTerms terms, int seat);
cJSON *ol_tick_for_bot(const OlObservation *observation, const OlWireBot *self);
cJSON *ol_skipped_turn(int turn);
cJSON *ol_round_ended_for_bot(const OlResults *results, const OlScore *own);
cJSON *ol_game_ended_for_bot(const OlResults *results, const OlScore *own);

#endif
