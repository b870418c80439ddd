// Saved results of any kind: telling the kinds apart, and adding files up.
#ifndef OUTLAST_ARENA_RESULTS_STORED_H
#define OUTLAST_ARENA_RESULTS_STORED_H

#include "protocol/json.h"
#include "rumble.h"

typedef enum OlResultsKind {
    OL_NO_RESULTS,
    OL_PLAIN_RESULTS,
    OL_AB_RESULTS,
    OL_TUNING_RESULTS,
    OL_RUMBLE_RESULTS,
    OL_COMPARISON,
    OL_AB_CHECK,
    OL_PARAMETER_LIST,
} OlResultsKind;

// It reads nothing from a pipe or a device.
OlResultsKind ol_kind_of_file(const char *path);

// The sum of some files. Start from zeroes.
typedef struct OlStored {
    OlStats *a, *b; // plain runs are summed in `a` alone
    OlRumble *rumble;
} OlStored;

// False if they are no results, or are of another experiment than those before, or repeat a battle.
bool ol_stored_add(OlStored *stored, const cJSON *json, OlError *error);
void ol_stored_free(OlStored *stored);

#endif
