// A bot's or a team's directory, as the official booter takes it.
#ifndef OUTLAST_ARENA_BOT_DIRECTORY_H
#define OUTLAST_ARENA_BOT_DIRECTORY_H

#include "arena/venues/tank_royale/command.h"
#include "bot/error.h"

// It points into itself, so it stays where it was opened.
typedef struct OlBotDirectory {
    char *path;                     // absolute
    cJSON *json;                    // its NAME.json, or what the booter assumes without one
    OlBootCommand command;          // of a bot; without arguments if it has nothing to run
    const char *snapshot;           // of a bot that plays confined, or NULL
    struct OlBotDirectory *members; // of a team
    int member_count;               // 0 for a bot
} OlBotDirectory;

// False, with the reason in `error`, if a JSON file or a member is unsound. Close it either way.
bool ol_bot_directory_open(OlBotDirectory *directory, const char *path, OlError *error);
void ol_bot_directory_close(OlBotDirectory *directory); // accepts a zeroed one

// A text field of the JSON, or "".
const char *ol_bot_text(const OlBotDirectory *directory, const char *key);

// The same, or a list of texts joined by ", ", cut to fit. Returns `text`.
char *ol_bot_list(const OlBotDirectory *directory, const char *key, char *text, size_t size);

// Whether it has a NAME.json, or else, unless `needs_json`, something to run. `path` is absolute.
bool ol_is_bot_directory(const char *path, bool needs_json);

#endif
