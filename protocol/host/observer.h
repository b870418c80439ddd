// A game's record as the messages that an observer receives, and back.
//
// Some fields are our own, and official readers pass over them: "ruleBook" ("classic") in a game's
// start, "ours" and "skipsVisible" in a participant, "skippedBotIds" and "rejectedIntents" in a
// tick, and "faults" in a game's end.
#ifndef OUTLAST_PROTOCOL_OBSERVER_H
#define OUTLAST_PROTOCOL_OBSERVER_H

#include "protocol/host/parts.h"

// The field of a bot's state that holds each colour.
extern const char *const OL_COLOUR_FIELDS[OL_COLOUR_COUNT];

// Turns a record into messages. Set the first two fields and leave the rest zero.
typedef struct OlObserverWriter {
    // Gets one message as one line without its newline, or NULL when out of memory.
    void (*emit)(void *context, const char *text);
    void *context;

    OlGameRecord game;
    OlParticipant participants[OL_MAX_BOTS];
    OlWireBot last_states[OL_MAX_BOTS]; // by participant; turn rates are taken from them
    int round;
} OlObserverWriter;

OlRecordSink ol_observer_writer_sink(OlObserverWriter *writer);

// Turns messages into a record, for a sink whose calls may be NULL.
typedef struct OlObserverReader OlObserverReader;

OlObserverReader *ol_observer_reader_create(OlRecordSink sink); // NULL when out of memory
void ol_observer_reader_destroy(OlObserverReader *reader);      // accepts NULL

// Passes over messages that are no part of a record, and those of a game whose start it missed.
// False, with the cause in `json->problem`, for a damaged one, which the sink does not get.
bool ol_observer_read(OlObserverReader *reader, const cJSON *message, OlJsonReader *json);

// Whether the message is a tick that cannot belong to the last game that started.
bool ol_is_tick_of_other_game(const OlObserverReader *reader, const cJSON *message);

// Starts a game for which no GameStartedEventForObserver will come.
void ol_observer_start_game(OlObserverReader *reader, const OlGameRecord *game);

// The rules, type, rounds and timeout of a "gameSetup".
OlGameRecord ol_read_setup(OlJsonReader *json, const cJSON *setup);

// For a server, which knows more than the record holds. The caller owns each message.

// "participants" is left empty.
cJSON *ol_game_started_for_observer(const OlGameRecord *game, OlStartTerms terms);
cJSON *ol_round_started(int round);
cJSON *ol_tick_for_observer(const OlTurnRecord *turn); // "botStates" is left empty
void ol_note_skipped_turn(cJSON *tick, int bot_id);
void ol_note_rejected_intent(cJSON *tick, int bot_id, const char *reason);
cJSON *ol_round_ended_for_observer(const OlGameRecord *game, const OlResults *results);
cJSON *ol_game_ended_for_observer(const OlGameRecord *game, const OlResults *results);

#endif
