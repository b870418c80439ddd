// A results JSON, of a plain run or of a rumble, as text for a terminal.
#ifndef OUTLAST_ARENA_TABLE_H
#define OUTLAST_ARENA_TABLE_H

#include "protocol/json.h"

#include <stdio.h>

void ol_print_results(const cJSON *results, FILE *out);

// A line for each fault of each bot, with its cause.
void ol_print_faults(const cJSON *results, FILE *out);

#endif
