// The "bots" of a results JSON as a sortable HTML table.
#ifndef OUTLAST_ARENA_HTML_TABLE_H
#define OUTLAST_ARENA_HTML_TABLE_H

#include "protocol/json.h"

#include <stdio.h>

void ol_write_table(FILE *out, const cJSON *results);

// Writes a text field as HTML text between two pieces of markup; nothing if it is absent or empty.
void ol_write_field(FILE *out, const char *before, const cJSON *object, const char *key,
                    const char *after);

// The bot's name as HTML text.
void ol_write_name(FILE *out, const cJSON *bot);

// A dash for 0.
void ol_write_rank(FILE *out, int rank);

#endif
