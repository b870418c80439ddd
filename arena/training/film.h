// A whole recorded game in memory, so that training can look ahead to how things turned out.
#ifndef OUTLAST_ARENA_TRAINING_FILM_H
#define OUTLAST_ARENA_TRAINING_FILM_H

#include "protocol/host/record.h"

typedef struct OlFrame {
    int round, turn;
    int first_bot, bot_count; // in the film's arrays
    int first_event, event_count;
} OlFrame;

// All zero is an empty film. A round's frames follow each other turn by turn.
typedef struct OlFilm {
    OlRules rules;
    int ids[OL_MAX_BOTS]; // by seat
    int seat_count;
    int our_seat; // of the bot under test, or 0
    int frame_count, bot_count, event_count;
    OlFrame *frames;
    OlBotRecord *bots;
    OlEvent *events;
} OlFilm;

OlRecordSink ol_film_sink(OlFilm *film);
void ol_film_free(OlFilm *film);

// The bot's state on that frame; NULL if it is dead or there is no such frame.
const OlBotState *ol_film_bot(const OlFilm *film, int frame, int id);

// The same, `turns` later or earlier within the frame's round.
const OlBotState *ol_film_bot_later(const OlFilm *film, int frame, int turns, int id);

#endif
