// Handing over a run's results. The file comes first, since the terminal may be gone.
#ifndef OUTLAST_ARENA_PUBLISH_H
#define OUTLAST_ARENA_PUBLISH_H

#include "arena/results/rumble.h"
#include "arena/run/options.h"
#include "protocol/json.h"

// The path of --json, unless that is the standard output; or NULL.
const char *json_file(const BattleOptions *options);

// The standard output, unless a file of results goes there.
FILE *table_stream(const BattleOptions *options);

// Passes on `saved`, after an error message with errno's cause if it is false.
bool check_saved(bool saved, const char *path);

// Writes the tree to --json, if that was given, and deletes it. False, after saying why, if it
// cannot; the JSON then goes to the standard error, so that it is not lost.
bool publish_json(const BattleOptions *options, cJSON *json);

// The JSON, the CSV and the table.
bool publish_rumble(const BattleOptions *options, const OlRumble *rumble);

#endif
