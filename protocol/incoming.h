// The messages that a server sends to a bot, as plain structs.
#ifndef OUTLAST_PROTOCOL_INCOMING_H
#define OUTLAST_PROTOCOL_INCOMING_H

#include "protocol/json.h"
#include "protocol/release.h"

#include <outlast/observation.h>

enum {
    // Of one tick. The rest are dropped.
    OL_MAX_TICK_EVENTS = 1024,
    OL_MAX_TICK_BULLETS = 1024,
    OL_MAX_TICK_MESSAGES = 64,
};

typedef enum OlIncomingType {
    OL_INCOMING_OTHER, // sound, but of no use to a bot
    OL_INCOMING_HANDSHAKE,
    OL_INCOMING_GAME_STARTED,
    OL_INCOMING_TICK,
    OL_INCOMING_SKIPPED_TURN,
    OL_INCOMING_ROUND_ENDED,
    OL_INCOMING_GAME_ENDED,
} OlIncomingType;

typedef struct OlServerHandshake {
    char session_id[256];
    char version[64];     // as the server words it
    int release;          // from ol_release_number
    int behavior_version; // 0 if the server does not say
} OlServerHandshake;

// `observation` points into the arrays beside it.
typedef struct OlTick {
    OlObservation observation;
    bool counts_all_bots; // its enemy count needs ol_correct_enemy_count
    OlScan scans[OL_MAX_BOTS];
    OlEvent events[OL_MAX_TICK_EVENTS];
    OlBullet bullets[OL_MAX_TICK_BULLETS];
    OlTeamMessage messages[OL_MAX_TICK_MESSAGES];
} OlTick;

// Too large for a stack: allocate one and use it for every message.
typedef struct OlIncoming {
    OlIncomingType type;
    int ready_timeout_us; // of a game's start
    union {
        OlServerHandshake handshake;
        OlGame game;
        OlTick tick;
        OlOwnResults results; // of a round's or a game's end
    };
} OlIncoming;

// False, with the cause in `reader`, if the message is malformed. `my_id` goes into the events
// that name nobody.
bool ol_decode_incoming(OlJsonReader *reader, const char *text, size_t length, int my_id,
                        OlIncoming *message);

#endif
