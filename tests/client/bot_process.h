// A bot's process, and the scripted server that it connects to.
#ifndef OUTLAST_TESTS_CLIENT_BOT_PROCESS_H
#define OUTLAST_TESTS_CLIENT_BOT_PROCESS_H

#include "tests/client/peer.h"
#include "tests/client/server_messages.h"
#include "tests/testing.h"

#include <sys/types.h>

extern Peer server;
extern pid_t bot;

// cmocka fixtures. The server is on 127.0.0.1, and not yet listening.
int open_server(void **state);
int close_server(void **state);
#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, open_server, close_server)

// Runs a shell command in a scratch directory, where $PORT is the server's, $URL its address,
// $BUILD and $SOURCE the project's directories, and probe_bot is on the PATH. Its last part must
// `exec` the bot.
void start(const char *command);

// What the bot has printed, on both streams.
const char *output(void);
void await_output(const char *part);
void await_exit(int status);

// Runs a command to its end, and requires that status and `message` in its output.
void assert_ends(const char *command, int status, const char *message);

// Writes my.json in the scratch directory.
void save_config(const char *text);

// Fails the test unless the bot's next message holds `part`.
void expect(const char *part);

void shake_hands(void); // listens, accepts and shakes hands; the bot's answer is in the payload
void enter_game(void);  // also starts a game and plays its first turn

// Stops the bot with SIGTERM, and requires status 0.
void stop_bot(void);

#endif
