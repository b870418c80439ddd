// The engine's state, shared by the files that each play one part of a turn.
#ifndef OUTLAST_ARENA_ENGINE_STATE_H
#define OUTLAST_ARENA_ENGINE_STATE_H

#include "arena/engine/scoring.h"
#include "protocol/host/wire.h"

#include <outlast/command.h>
#include <outlast/random.h>
#include <stddef.h>

typedef struct Outbox {
    int count;
    OlTeamMessage messages[OL_MAX_MESSAGES];
} Outbox;

typedef struct Tank {
    OlWireBot now;
    OlWireBot before; // at the start of this turn
    OlWireIntent intent;
    int seat;
    int side;       // the first seat of its team, or its own
    bool on_field;  // alive at the start of this turn
    bool acted;     // had the energy to carry out its intent on this turn
    int wall_turn;  // of its last wall event
    OlScan as_seen; // what radars show of it on this turn
    SeatList scanned;
    bool droid;
    OlWireStart start;
    Outbox *outbox, *sent; // for the coming turn, and during the last one
} Tank;

typedef struct Bullet {
    OlBullet shown;
    int shooter; // a seat
    int age;     // in turns
    OlVec muzzle, direction;
    OlVec next; // where it will be after one more turn
    bool spent;
} Bullet;

typedef struct OlEngine {
    OlRules rules;
    int rounds, turn_timeout_us;
    OlRandom random;

    int round, turn;
    bool between_rounds;
    int quiet_turns; // since a bullet last hit a bot
    int bullets_fired;

    Tank tanks[OL_MAX_BOTS];
    int tank_count;
    Tank *field[OL_MAX_BOTS]; // those on the field, by seat
    int field_count;
    int alive_count;
    Bullet *bullets;
    int bullet_count;
    OlEvent *events;
    int event_count, event_capacity;
    Outbox *outboxes;
    Scoreboard board;
    OlResults results;

    // Room for what ol_engine_observe and ol_engine_record hand out.
    OlObservation observation;
    OlScan observed_scans[OL_MAX_BOTS];
    OlEvent *observed_events;
    OlBullet *observed_bullets;
    OlTeamMessage *observed_messages;
    OlTurnRecord record;
    OlBotRecord recorded_bots[OL_MAX_BOTS];
    OlBullet *recorded_bullets;
} OlEngine;

// A bot whose energy falls below 0 can still be saved by a refund later in the same turn.
static inline bool tank_alive(const Tank *tank) { return tank->now.energy >= 0; }
static inline bool tank_enabled(const Tank *tank) { return tank->now.energy >= OL_DISABLED_ENERGY; }

static inline OlVec direction_of(double degrees) { return ol_direction(degrees * OL_DEGREE); }

static inline OlEvent blank_event(OlEventType type) {
    return (OlEvent){.type = type, .bot = OL_NOBODY, .victim = OL_NOBODY};
}

// A new event of this turn, for the caller to fill in. Once full, the last one is overwritten.
static inline OlEvent *add_event(OlEngine *engine, OlEventType type) {
    engine->event_count += engine->event_count < engine->event_capacity;
    OlEvent *event = &engine->events[engine->event_count - 1];
    *event = blank_event(type);
    return event;
}

#endif
