// A practice server of a test's own, on a free port, with the clients that connect to it.
#ifndef OUTLAST_TESTS_FIXTURE_H
#define OUTLAST_TESTS_FIXTURE_H

#include "tests/arena/clients.h"
#include "tests/testing.h"

#include <sys/types.h>

enum { NEVER_US = 1000 * 1000 * 1000 }; // a timeout that a passing test does not wait for

typedef struct Fixture {
    pid_t server;
    int port;
    OlHub *hub;
    OlHub *stalled_hub; // its clients read nothing unless they are asked to hear
    TestClient *clients[16];
    int client_count;
    TestClient *controller;
    OlGameRecord game; // what `start` asks for
    OlStartTerms terms;
} Fixture;

// Starts the server with up to two more flags, and joins as a controller whose secret is "boss".
Fixture *start_server(const char *flag, const char *other_flag);

// Fails the test unless the server then ends cleanly, with no leak.
void stop_server(Fixture *fixture);

// Fails the test unless the server has written this to its stderr.
void assert_logged(const char *text);

// Hands a client to the fixture, to be freed with it.
TestClient *keep(Fixture *fixture, TestClient *client);
TestClient *join_bot(Fixture *fixture, const char *name, const char *fields);

// Starts a game with these, which must be all of the bots, and gets them ready.
void start(Fixture *fixture, TestClient *const *bots, int count);

// Waits for the bot's next tick, and answers it with these fields of an intent.
const cJSON *answer(TestClient *bot, const char *fields);

// The bot's state in an observer's tick, or NULL.
const cJSON *state_of(const cJSON *tick, const TestClient *bot);

#endif
