// What every recipe writes to the bot's console.
#ifndef OUTLAST_PUBLISHED_RECIPE_LOG_H
#define OUTLAST_PUBLISHED_RECIPE_LOG_H

#include "strategy/published/recipe/part.h"

// What has been logged already. Starts as zeroes.
typedef struct OlLogbook {
    int round, turn;
} OlLogbook;

// Logs deaths and changes of target.
void ol_log_news(OlLogbook *logbook, const OlTurn *turn);

#endif
