// The parts of a message that bots and observers are told alike. Numbers that no game could
// produce are problems, so that what reaches a brain is finite and of a sane size.
#ifndef OUTLAST_PROTOCOL_STATE_H
#define OUTLAST_PROTOCOL_STATE_H

#include "protocol/json.h"

#include <outlast/observation.h>

enum { OL_MAX_COUNT = 1000000000 }; // of ids, rounds and turns: sums of two still fit an int

// A bot's id in the field `key`.
int ol_read_id(OlJsonReader *reader, const cJSON *object, const char *key);

// The rule book for a "gameSetup" object.
OlRules ol_read_rules(OlJsonReader *reader, const cJSON *setup);

OlBotState ol_read_bot_state(OlJsonReader *reader, const cJSON *state);
OlBullet ol_read_bullet(OlJsonReader *reader, const cJSON *bullet);

// From a ScannedBotEvent.
OlScan ol_read_scan(OlJsonReader *reader, const cJSON *event);

// False if the event has no OlEventType. `addressee` becomes the `bot` of the events that name
// nobody, a won round and a skipped turn.
bool ol_read_event(OlJsonReader *reader, const cJSON *json, int addressee, OlEvent *event);

// The wire's name of an event type, such as "BulletFiredEvent".
const char *ol_event_name(OlEventType type);

#endif
