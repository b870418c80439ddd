// The "bots" of a results JSON as a sortable HTML table.
#ifndef OUTLAST_ARENA_TABLE_H
#define OUTLAST_ARENA_TABLE_H

#include "protocol/json.h"

#include <stdio.h>

typedef struct OlColumn {
    const char *title; // HTML
    const char *key;
    int decimals;
    bool main; // a percentage that also gets its interval and a bar
} OlColumn;

// The rank and the name come first. `columns` ends with one that has no title.
void ol_write_ranking(FILE *out, const cJSON *bots, const OlColumn *columns);

// Writes a text field as HTML text between two pieces of markup; nothing if it is absent or empty.
void ol_write_field(FILE *out, const char *before, const cJSON *object, const char *key,
                    const char *after);

double ol_figure_of(const cJSON *object, const char *key); // NAN if it has none

// The bot's name as HTML text.
void ol_write_name(FILE *out, const cJSON *bot);

#endif
