// A bot's or a team's directory, as the official booter takes it.
#ifndef OUTLAST_ARENA_BOT_DIRECTORY_H
#define OUTLAST_ARENA_BOT_DIRECTORY_H

#include "bot/error.h"
#include "protocol/json.h"

#include <stdint.h>

typedef struct BotDirectory {
    char *path;                   // absolute
    cJSON *json;                  // its NAME.json, or what the booter assumes without one
    struct BotDirectory *members; // of a team
    int member_count;             // 0 for a bot
} BotDirectory;

// False, with the reason in `error`, unless it can be booted. Close it either way.
bool bot_directory_open(BotDirectory *directory, const char *path, OlError *error);
void bot_directory_close(BotDirectory *directory); // accepts a zeroed one

// A text field of the JSON, or "".
const char *bot_directory_text(const BotDirectory *directory, const char *key);

// Whether it has a NAME.json or something to run. `path` is absolute.
bool is_bot_directory(const char *path);

// A number that changes when the file is rewritten; 0 if there is none.
uint64_t file_stamp(const char *path);

// The same for what each bot is started from, and for its source if that is named after it. A bot
// may change any other file of its own.
uint64_t bot_directory_stamp(const BotDirectory *directory);

#endif
