// What every recipe shows of its thinking. The parts draw their own decisions.
#ifndef OUTLAST_STRATEGY_SHOW_H
#define OUTLAST_STRATEGY_SHOW_H

#include "strategy/recipe/part.h"

// What has been logged already. Starts as zeroes.
typedef struct OlLogbook {
    int round, turn;
} OlLogbook;

// Logs deaths and changes of target.
void ol_log_news(OlLogbook *logbook, const OlTurn *turn);

// A ring where each tracked bot was seen, with its course, and a faint one as far as it can be.
void ol_draw_contacts(const OlWorld *world, const OlContact *target, OlCommand *command);

#endif
