// The conversation with a server: texts go in and texts come out. It has no socket and no clock,
// so a connection, a replay, a test and a fuzzer all drive it alike.
#ifndef OUTLAST_BOT_SESSION_H
#define OUTLAST_BOT_SESSION_H

#include "bot/brain_config.h"
#include "bot/transcript.h"
#include "protocol/incoming.h"

enum { OL_MAX_MESSAGE_BYTES = 1 << 20 }; // of one message from the server

// All of it is borrowed, and must outlive the session.
typedef struct OlSessionSetup {
    const OlBrainConfig *brain;
    const OlIdentity *identity;
    OlTranscript *transcript; // optional
    FILE *progress;           // optional: a line for each round and game
    FILE *warnings;           // optional
} OlSessionSetup;

typedef enum OlSessionState {
    OL_SESSION_NEW,          // the server has not yet said who it is
    OL_SESSION_INTRODUCED,   // it has, and may still refuse our answer
    OL_SESSION_PLAYING,      // it has put us in a game, at least once
    OL_SESSION_INCOMPATIBLE, // its release speaks another protocol
} OlSessionState;

typedef struct OlSession OlSession;

OlSession *ol_session_create(OlSessionSetup setup); // NULL when out of memory
void ol_session_destroy(OlSession *session);

// Starts over, for a new connection.
void ol_session_restart(OlSession *session);

void ol_session_receive(OlSession *session, const char *text, size_t length);

// Tells of a message that was over OL_MAX_MESSAGE_BYTES.
void ol_session_refuse_oversized(OlSession *session);

bool ol_session_has_reply(const OlSession *session);

// Seconds to let pass before asking for the reply. Never more than 0 during a game.
double ol_session_reply_delay(const OlSession *session);

// The next message to send, which the caller frees, or NULL. Receive all that has arrived before
// asking, since an intent answers only the newest tick.
char *ol_session_reply(OlSession *session);

OlSessionState ol_session_state(const OlSession *session);
const OlServerHandshake *ol_session_server(const OlSession *session);

#endif
