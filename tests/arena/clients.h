// Scripted clients of a server on loopback, which wait for one message at a time.
#ifndef OUTLAST_TESTS_CLIENTS_H
#define OUTLAST_TESTS_CLIENTS_H

#include "arena/system/hub.h"
#include "protocol/host/parts.h"

typedef struct TestClient {
    OlHub *hub;
    OlPeer *peer; // NULL once closed
    int close_code;
    cJSON *inbox; // of texts
    char *text;   // of the message last heard
    cJSON *message;
    char session[OL_NAME_BYTES];
    int id; // in the current game
} TestClient;

// Clients that share a hub all read whenever one of them waits.
OlHub *clients_hub(void);

// Each has heard the server's handshake. `fields` are more of the handshake, such as ",\"a\":1".
TestClient *connect_client(OlHub *hub, int port);
TestClient *connect_as(OlHub *hub, int port, const char *role, const char *name,
                       const char *fields);

// After its hub is destroyed.
void client_free(TestClient *client);

__attribute__((format(printf, 2, 3))) void say(TestClient *client, const char *format, ...);

// The next message, or NULL once the connection has closed. Both end the process if the server
// stays silent, and the second also if no such message comes. The TestClient owns the message.
const cJSON *hear(TestClient *client);
const cJSON *hear_until(TestClient *client, const char *type);

// Waits until `count` bots have joined, then starts a game with them all.
void start_game_with(TestClient *controller, int count, const OlGameRecord *game,
                     OlStartTerms terms);

// Hears of the game, notes its id, and answers.
void get_ready(TestClient *bot);

// NAN or "" if absent.
double number_in(const cJSON *object, const char *key);
const char *text_in(const cJSON *object, const char *key);
bool is_type(const cJSON *message, const char *type);

#endif
