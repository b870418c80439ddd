// What a server keeps of a bot's intents: what the engine acts on, and what is only passed along.
#ifndef OUTLAST_PROTOCOL_HOST_INTENTS_H
#define OUTLAST_PROTOCOL_HOST_INTENTS_H

#include "protocol/host/parts.h"

typedef struct OlWireColour {
    char text[sizeof "#RRGGBBAA"]; // "" for none
} OlWireColour;

// Start from {0}, and end with ol_intents_free.
typedef struct OlIntents {
    bool given; // since the last turn
    OlWireIntent intent;
    OlWireColour colours[OL_COLOUR_COUNT]; // they last until changed
    char *drawing;                         // lasts until a later turn's intent
    char *output, *errors;                 // console text that observers have not had yet
    cJSON *team_messages;
} OlIntents;

// Takes in a BotIntent, unless it notes a problem in `json`. Its team messages must have been
// checked. A field that is left out falls to its default in a turn's first intent, and keeps its
// value in a later one. A part that is passed over, while the rest counts, is noted in `dropped`.
void ol_read_intent(OlJsonReader *json, const cJSON *message, OlIntents *intents,
                    OlJsonReader *dropped);

void ol_intents_end_turn(OlIntents *intents);
void ol_intents_start_round(OlIntents *intents); // only the console text is kept
void ol_intents_free(OlIntents *intents);

// Adds the colours and "isDebuggingEnabled" to a bot's state.
void ol_write_colours(cJSON *state, const OlIntents *intents, bool debugging);

// Moves the console text into an observer's state of the bot, and adds the drawing if `debugging`.
void ol_write_console(cJSON *state, OlIntents *intents, bool debugging);

#endif
