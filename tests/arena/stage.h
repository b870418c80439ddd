// A practice server of a test's own, on a free port, with the clients that call it.
#ifndef OUTLAST_TESTS_STAGE_H
#define OUTLAST_TESTS_STAGE_H

#include "tests/arena/callers.h"
#include "tests/testing.h"

#include <sys/types.h>

enum { NEVER_US = 1000 * 1000 * 1000 }; // a timeout that a passing test does not wait for

typedef struct Stage {
    pid_t server;
    int port;
    OlHub *hub;
    OlHub *stalled_hub; // its callers read nothing unless they are asked to hear
    Caller *callers[16];
    int caller_count;
    Caller *controller;
    OlGameRecord game; // what `start` asks for
    OlStartTerms terms;
} Stage;

// Starts the server with up to two more flags, and joins as a controller whose secret is "boss".
Stage *open_stage(const char *flag, const char *other_flag);

// Fails the test unless the server then ends cleanly, with no leak.
void close_stage(Stage *stage);

// Fails the test unless the server has written this to its stderr.
void assert_logged(const char *text);

// Hands a caller to the stage, to be freed with it.
Caller *keep(Stage *stage, Caller *caller);
Caller *join_bot(Stage *stage, const char *name, const char *fields);

// Starts a game with these, which must be all of the bots, and gets them ready.
void start(Stage *stage, Caller *const *bots, int count);

// Waits for the bot's next tick, and answers it with these fields of an intent.
const cJSON *answer(Caller *bot, const char *fields);

// The bot's state in an observer's tick, or NULL.
const cJSON *state_of(const cJSON *tick, const Caller *bot);

#endif
