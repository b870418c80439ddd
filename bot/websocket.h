// Carries a session over WebSocket, one connection at a time.
#ifndef OUTLAST_BOT_WEBSOCKET_H
#define OUTLAST_BOT_WEBSOCKET_H

#include "bot/session.h"
#include "bot/url.h"

typedef enum OlWebSocketState {
    OL_WEBSOCKET_DOWN,
    OL_WEBSOCKET_CONNECTING,
    OL_WEBSOCKET_UP,
} OlWebSocketState;

enum { OL_REASON_BYTES = 256 };

// How the last connection ended.
typedef struct OlWebSocketEnd {
    int close_code; // the server's, or 0
    bool untrusted; // its certificate failed the check
    bool no_tls;    // the port is open, but did not answer in TLS
    char reason[OL_REASON_BYTES];
} OlWebSocketEnd;

typedef struct OlWebSocket OlWebSocket;

// Whether libwebsockets was built with what wss:// needs.
bool ol_websocket_has_tls(void);

// Borrows both arguments. NULL on failure.
OlWebSocket *ol_websocket_create(const OlUrl *url, OlSession *session, OlError *error);
void ol_websocket_destroy(OlWebSocket *websocket);

// Starts to connect. It blocks only to look up the host's name.
void ol_websocket_connect(OlWebSocket *websocket);

// Sleeps until something happens or ol_seconds() reaches `deadline`, which may be infinite. Then
// passes the session all that has arrived, and sends its replies.
void ol_websocket_serve(OlWebSocket *websocket, double deadline);

// Ends that sleep. Safe in a signal handler.
void ol_websocket_wake(OlWebSocket *websocket);

// Sends a close frame if it can, and is down within a tenth of a second.
void ol_websocket_close(OlWebSocket *websocket);

OlWebSocketState ol_websocket_state(const OlWebSocket *websocket);
const OlWebSocketEnd *ol_websocket_end(const OlWebSocket *websocket);

#endif
