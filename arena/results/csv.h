// Results for a spreadsheet, with a row for each bot.
#ifndef OUTLAST_ARENA_CSV_H
#define OUTLAST_ARENA_CSV_H

#include "protocol/json.h"

#define OL_CSV_START "rank,name,version," // of every file, by which one is known for ours

// `results` is the JSON of a plain run or of a rumble. Replaces a file, as ol_replace_file does.
// False, with errno set, if it cannot.
bool ol_save_csv(const cJSON *results, const char *path);

#endif
