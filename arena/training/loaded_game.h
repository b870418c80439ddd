// A whole recorded game in memory, so that training can look ahead to how things turned out.
#ifndef OUTLAST_ARENA_TRAINING_LOADED_GAME_H
#define OUTLAST_ARENA_TRAINING_LOADED_GAME_H

#include "protocol/host/record.h"

typedef struct OlLoadedTurn {
    int round, turn;
    int first_bot, bot_count; // in the game's arrays
    int first_event, event_count;
} OlLoadedTurn;

// All zero is an empty game. A round's frames follow each other turn by turn.
typedef struct OlLoadedGame {
    OlRules rules;
    int ids[OL_MAX_BOTS];   // by seat
    int sides[OL_MAX_BOTS]; // the first seat of its team, or its own
    char names[OL_MAX_BOTS][OL_NAME_BYTES];
    int seat_count;
    int our_seat; // of the bot under test, or 0
    int frame_count, bot_count, event_count;
    OlLoadedTurn *frames;
    OlBotRecord *bots;
    OlEvent *events;
} OlLoadedGame;

OlRecordSink ol_loaded_sink(OlLoadedGame *game);
void ol_loaded_free(OlLoadedGame *game);

// The seat of the bot with this id.
int ol_seat_of(const OlLoadedGame *game, int id);

// The bot's state on that frame; NULL if it is dead or there is no such frame.
const OlBotState *ol_loaded_bot(const OlLoadedGame *game, int frame, int id);

// The same, `turns` later or earlier within the frame's round.
const OlBotState *ol_loaded_bot_later(const OlLoadedGame *game, int frame, int turns, int id);

#endif
