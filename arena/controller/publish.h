// Handing over a run's results. The file comes first, since the terminal may be gone.
#ifndef OUTLAST_ARENA_PUBLISH_H
#define OUTLAST_ARENA_PUBLISH_H

#include "arena/controller/options.h"
#include "protocol/json.h"

// The standard output, unless a file of results goes there.
FILE *table_stream(const BattleOptions *options);

// Passes on `saved`, after an error message with errno's cause if it is false.
bool check_saved(bool saved, const char *path);

// Writes the tree to --json, if that was given, and deletes it. False, after saying why, if it
// cannot; the JSON then goes to the standard error, so that it is not lost.
bool publish_json(const BattleOptions *options, cJSON *json);

#endif
