// A rumble as JSON: the results JSON with the ranking added, and all that is needed to go on.
#ifndef OUTLAST_ARENA_RUMBLE_SAVED_H
#define OUTLAST_ARENA_RUMBLE_SAVED_H

#include "rumble.h"

// A tree for printing, which the caller deletes. "pairwise" and "meetings" are raw text in it.
struct cJSON *ol_rumble_to_json(const OlRumble *rumble);

// Replaces a file, as ol_replace_file does. False, with errno set, if it cannot.
bool ol_rumble_save(const OlRumble *rumble, const char *path);

// A saved rumble, finished or not. NULL, with the reason in `error`, if the file holds none.
OlRumble *ol_rumble_load(const char *path, char *error, size_t error_size);

// Goes on from a saved rumble, with its seed, and with its number of battles unless `setup` asks
// for more. NULL, with the reason in `error`, if anything else differs from `setup`.
OlRumble *ol_rumble_resume(const char *path, const OlRumbleSetup *setup, char *error,
                           size_t error_size);

// Joins one or more files that each hold some battles of one rumble. A bot that any of them leaves
// out is left out. NULL, with the file and the reason in `error`, if one is of another rumble or
// repeats a battle.
OlRumble *ol_rumble_merge(char *const *paths, int count, char *error, size_t error_size);

#endif
