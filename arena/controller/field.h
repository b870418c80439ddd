// Who fights. Every side is a directory that the official booter would boot, so that one way of
// booting serves our brains and other people's bots, on either server.
#ifndef OUTLAST_ARENA_FIELD_H
#define OUTLAST_ARENA_FIELD_H

#include "arena/controller/options.h"
#include "protocol/json.h"

#include <sys/types.h>

// A bot's or a team's directory.
typedef struct Home {
    char *path;  // absolute
    cJSON *json; // its NAME.json, or what the booter assumes without one
} Home;

typedef struct Contender {
    Home home;
    int side;         // from 0, which is ours
    const Home *team; // or NULL

    // Once it is booted:
    pid_t process; // 0 while unknown
    const char *log;
    char session[OL_NAME_BYTES]; // empty until it has joined
    int id;
    bool left;
} Contender;

typedef struct Field {
    Home sides[OL_MAX_BOTS];
    int side_count;
    Contender bots[OL_MAX_BOTS];
    int bot_count;
    pid_t booter;              // the official one, or 0
    const char *announcements; // the file in which it lists the processes that it starts
} Field;

// Ends the process, with the reason, if an opponent is unusable or the field does not suit the
// game.
Field *field_create(const BattleOptions *options, uint64_t seed);
void field_destroy(Field *field);

// A text field of the JSON, or "".
const char *home_text(const Home *home, const char *key);

// The last part of the path, after which the booter expects the files to be named.
const char *home_name(const Home *home);

#endif
