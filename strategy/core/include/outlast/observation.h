// What a bot is told: the game once, then an observation every turn.
#ifndef OUTLAST_OBSERVATION_H
#define OUTLAST_OBSERVATION_H

#include <outlast/physics.h>
#include <outlast/weights.h>

enum {
    OL_MAX_BOTS = 128,       // in one game
    OL_MESSAGE_BYTES = 1024, // of a team message, with its terminator
    OL_NOBODY = -1,          // in place of a bot's id
};

// Bot ids are arbitrary numbers from 0 up, stable for one game.
typedef struct OlGame {
    OlRules rules;
    int my_id;
    int teammate_ids[OL_MAX_BOTS]; // without my_id
    int teammate_count;
    int rounds;
    int turn_timeout_us;
    // In place of the brain's own, or NULL. They passed its check_weights, and outlive the brain.
    const OlWeights *weights;
    bool droid; // we play as one; ol_brain_create sets it from the brain's type
} OlGame;

typedef struct OlBotState {
    OlBody body;
    double energy;
    double gun_heading;
    double radar_heading;
    double gun_heat;
} OlBotState;

typedef struct OlScan {
    int id;
    OlBody body; // a disabled bot may show a speed although it stands still
    double energy;
} OlScan;

typedef struct OlBullet {
    int id;    // unique among its owner's bullets within a round
    int owner; // a bot's id
    OlVec position;
    double heading;
    double power;
} OlBullet;

// Each names the fields of OlEvent that it fills.
typedef enum OlEventType {
    OL_EVENT_BULLET_FIRED,      // bullet, at the muzzle
    OL_EVENT_BULLET_HIT_BOT,    // bullet, victim, damage, energy; told to shooter and victim
    OL_EVENT_BULLET_HIT_BULLET, // bullet, other_bullet
    OL_EVENT_BULLET_HIT_WALL,   // bullet
    OL_EVENT_BOT_HIT_WALL,      // victim
    OL_EVENT_BOT_HIT_BOT,       // bot, victim, position, energy, rammed
    OL_EVENT_BOT_DEATH,         // victim; older servers never send it
    OL_EVENT_WON_ROUND,         // bot: the round's top scorer
    OL_EVENT_SKIPPED_TURN,      // bot
} OlEventType;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the layout is a released interface
typedef struct OlEvent {
    OlEventType type;
    int bot;    // the id of the bot that acted
    int victim; // the id of the bot that it happened to
    OlBullet bullet;
    OlBullet other_bullet;
    OlVec position; // the victim's
    double damage;
    double energy; // the victim's, afterwards
    bool rammed;   // `bot` was driving toward the victim
} OlEvent;

typedef struct OlTeamMessage {
    int peer; // the sender when received; the receiver when sent, or OL_NOBODY for the whole team
    char text[OL_MESSAGE_BYTES]; // UTF-8
} OlTeamMessage;

// The arrays are in no order. They belong to the caller and last for one call.
typedef struct OlObservation {
    int round; // from 1
    int turn;  // from 1 in each round; turns can be missed
    OlBotState self;
    int enemy_count; // alive, without teammates; unreliable in the observation of our own death
    bool drawing;    // someone is looking at the debug drawing

    const OlScan *scans;
    int scan_count;
    const OlEvent *events;
    int event_count;
    const OlBullet *bullets; // our own, in flight
    int bullet_count;
    const OlTeamMessage *messages;
    int message_count;
} OlObservation;

// Our results over the game so far. The rank is left out: servers report that of round 1.
typedef struct OlOwnResults {
    int round, turn; // the last one played; a game's end has turn 0
    double score;    // the sum of the next six; a server rounds each
    double survival, last_survivor_bonus;
    double bullet_damage, bullet_kill_bonus;
    double ram_damage, ram_kill_bonus;
    int first_places, second_places, third_places; // rounds in which our score took that place
} OlOwnResults;

#endif
