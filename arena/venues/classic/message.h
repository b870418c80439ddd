// How Java and C talk: two 32-bit integers, a kind and a size in bytes, then text or doubles, all
// in this machine's byte order. Both ends come from one build, and nothing stores these messages.
#ifndef OUTLAST_ARENA_CLASSIC_MESSAGE_H
#define OUTLAST_ARENA_CLASSIC_MESSAGE_H

#include "protocol/host/record.h"

#include <stddef.h>
#include <stdint.h>

enum {
    OL_CLASSIC_MESSAGE_BYTES = 1 << 18, // with its header
    OL_CLASSIC_MAX_BULLETS = 2048,      // in flight
    OL_CLASSIC_MAX_EVENTS = 4096,       // of one turn
};

// In the order of Outbox.Kind.
typedef enum OlClassicKind {
    // From the host, which watches the whole battle.
    OL_CLASSIC_NAME,     // 1 for a droid or else 0, then text: one for each robot, before all else
    OL_CLASSIC_SNAPSHOT, // see snapshot.h
    OL_CLASSIC_SCORES,   // see snapshot.h: a round is decided
    OL_CLASSIC_BATTLE_ENDED, // empty
    OL_CLASSIC_CONSOLE,      // a robot's id, then what it printed on the last snapshot's turn
    OL_CLASSIC_FAULT,        // a robot's id, an OlFaultKind, the round, then the cause
    OL_CLASSIC_REFUSAL,      // a side's index, then why it cannot take part
    // From an adapter, which knows what one robot knows; see brain_process.c.
    OL_CLASSIC_SCAN,
    OL_CLASSIC_EVENT,
    OL_CLASSIC_BULLET,
    OL_CLASSIC_TEAM_MESSAGE,
    OL_CLASSIC_STATUS,
} OlClassicKind;

typedef struct OlClassicMessage {
    OlClassicKind kind;
    const char *data; // unaligned and unterminated; lasts until the inbox is filled again
    size_t size;
} OlClassicMessage;

// Starts zeroed.
typedef struct OlClassicInbox {
    size_t start, end;
    char bytes[OL_CLASSIC_MESSAGE_BYTES];
} OlClassicInbox;

// Reads once from the descriptor. False at its end.
bool ol_classic_fill(OlClassicInbox *inbox, int descriptor);

// False until a whole message has arrived.
bool ol_classic_next(OlClassicInbox *inbox, OlClassicMessage *message);

// Moves the message's next bytes to `out`. False, leaving both alone, if it has too few.
bool ol_classic_take(OlClassicMessage *message, void *out, size_t size);

// Robocode's names are "package.Class version (n)"; the last two parts are optional.
void ol_classic_split_name(OlClassicMessage message, char name[OL_NAME_BYTES],
                           char version[OL_NAME_BYTES]);

// Robocode's headings start at north and grow clockwise.
static inline double ol_from_compass(double heading) { return ol_wrap(OL_PI / 2 - heading); }

// A robot and a bullet as host and adapter both send them.
typedef struct OlClassicRobot {
    double x, y, heading, speed, energy, gun_heading, radar_heading, gun_heat;
} OlClassicRobot;

typedef struct OlClassicBullet {
    double owner, id, x, y, heading, power;
} OlClassicBullet;

OlBotState ol_classic_state(OlClassicRobot robot);
OlBullet ol_classic_bullet(OlClassicBullet bullet);

typedef struct OlClassicEvents {
    int count;
    OlEvent items[OL_CLASSIC_MAX_EVENTS];
} OlClassicEvents;

// Drops what no longer fits.
void ol_classic_add_event(OlClassicEvents *events, OlEvent event);

#endif
