// Carries a session over WebSocket, one connection at a time.
#ifndef OUTLAST_BOT_LINK_H
#define OUTLAST_BOT_LINK_H

#include "bot/session.h"
#include "bot/url.h"

typedef enum OlLinkState {
    OL_LINK_DOWN,
    OL_LINK_DIALLING,
    OL_LINK_UP,
} OlLinkState;

// How the last connection ended.
typedef struct OlLinkEnd {
    int close_code; // the server's, or 0
    bool untrusted; // its certificate failed the check
    char reason[256];
} OlLinkEnd;

typedef struct OlLink OlLink;

// Whether libwebsockets was built with what wss:// needs.
bool ol_link_has_tls(void);

// Borrows both arguments. NULL on failure.
OlLink *ol_link_create(const OlUrl *url, OlSession *session, OlError *error);
void ol_link_destroy(OlLink *link);

// Starts to connect. It blocks only to look up the host's name.
void ol_link_dial(OlLink *link);

// Sleeps until something happens or ol_seconds() reaches `deadline`, which may be infinite. Then
// passes the session all that has arrived, and sends its replies.
void ol_link_serve(OlLink *link, double deadline);

// Ends that sleep. Safe in a signal handler.
void ol_link_wake(OlLink *link);

// Says goodbye if it can, and is down within a tenth of a second.
void ol_link_hang_up(OlLink *link);

OlLinkState ol_link_state(const OlLink *link);
const OlLinkEnd *ol_link_end(const OlLink *link);

#endif
