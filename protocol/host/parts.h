// Writers for the parts that several of a server's messages share: protocol/state.h in reverse.
#ifndef OUTLAST_PROTOCOL_PARTS_H
#define OUTLAST_PROTOCOL_PARTS_H

#include "protocol/host/record.h"
#include "protocol/host/wire.h"
#include "protocol/json.h"

// What a controller decides about a game, beyond its record.
typedef struct OlStartTerms {
    int least_participants; // with fewer ready in time, the game is called off
    int ready_timeout_us;
    // These are only passed on to clients. A 0 is not given.
    int most_participants, default_tps;
    unsigned locks; // a bit for each value that a GUI must not change
} OlStartTerms;

OlStartTerms ol_read_start_terms(OlJsonReader *json, const cJSON *setup);

// Each adds fields to an object.
void ol_write_setup(cJSON *setup, const OlGameRecord *game, OlStartTerms terms);
void ol_write_bot_state(cJSON *state, const OlWireBot *bot);
void ol_write_bullet(cJSON *state, const OlBullet *bullet);
void ol_write_score(cJSON *row, const OlScore *score); // rounded as the official server does

// Each appends to a tick's "events", and returns the new event.
cJSON *ol_append_blank_event(cJSON *events, const char *type, int turn);
cJSON *ol_append_event(cJSON *events, const OlEvent *event, int turn);
cJSON *ol_append_scan(cJSON *events, const OlScan *scan, int scanner_id, int turn);

// Adds a whole number, several times faster than cJSON_AddNumberToObject prints one.
void ol_json_add_int(cJSON *object, const char *key, int value);

// Cuts a name that is too long between two characters, never within one.
void ol_copy_name(char name[OL_NAME_BYTES], const char *text);

#endif
