#include "bot/connection_loop.h"

#include "bot/system.h"
#include "bot/websocket.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { POLICY_VIOLATION = 1008 }; // the close code with which a server refuses a handshake

// In seconds.
static const double FIRST_PAUSE = 0.05, LONGEST_PAUSE = 2; // between attempts; it doubles
static const double HANDSHAKE_LIMIT = 10; // from connecting to the server's handshake
static const double LEAST_ATTEMPT = 2;    // what an attempt gets even when the time is up
static const double REFUSAL_WINDOW = 0.3; // a server accepts us by not hanging up

typedef struct Connection {
    const OlConfig *config;
    const OlBrainConfig *brain;
    OlSession *session;
    OlWebSocket *websocket;
    bool has_handshake, joined; // on the latest connection
    char reason[OL_REASON_BYTES];
} Connection;

// A signal handler can reach only globals.
static volatile sig_atomic_t stopping;
static volatile sig_atomic_t connecting;
static OlWebSocket *volatile websocket_to_wake;

static void on_stop_signal(int signal_number) {
    (void)signal_number;
    if (connecting) {
        _Exit(OL_EXIT_OK); // a name look-up cannot be interrupted, and there is nothing to close
    }
    stopping = true;
    if (websocket_to_wake) {
        ol_websocket_wake(websocket_to_wake);
    }
}

static void announce(Connection *connection) {
    if (!connection->joined) {
        connection->joined = true;
        ol_print_line(stdout, "Joined %s (server %s) as %s %s, brain %s, seed %" PRIu64,
                      connection->config->url.shown,
                      ol_session_server(connection->session)->version,
                      connection->config->identity.name, connection->config->identity.version,
                      connection->brain->type->name, connection->brain->seed);
    }
}

static bool is_on(const Connection *connection) {
    return !stopping && ol_websocket_state(connection->websocket) != OL_WEBSOCKET_DOWN;
}

static bool session_is(const Connection *connection, OlSessionState state) {
    return connection->has_handshake && ol_session_state(connection->session) == state;
}

// A refusal can come late, but not once we have been put in a game.
static bool was_refused(const Connection *connection) {
    return ol_websocket_end(connection->websocket)->close_code == POLICY_VIOLATION &&
           session_is(connection, OL_SESSION_INTRODUCED);
}

// One connection, from connecting to its end.
static void connect_and_play(Connection *connection, double handshake_deadline) {
    connection->has_handshake = connection->joined = false;
    connecting = true;
    ol_websocket_connect(connection->websocket);
    connecting = false;
    while (is_on(connection) && !connection->has_handshake && ol_seconds() < handshake_deadline) {
        ol_websocket_serve(connection->websocket, handshake_deadline);
        connection->has_handshake = ol_session_state(connection->session) != OL_SESSION_NEW;
    }
    if (connection->has_handshake && !session_is(connection, OL_SESSION_INCOMPATIBLE)) {
        const double accepted_at = ol_seconds() + REFUSAL_WINDOW;
        while (is_on(connection) && session_is(connection, OL_SESSION_INTRODUCED) &&
               ol_seconds() < accepted_at) {
            ol_websocket_serve(connection->websocket, accepted_at);
        }
        if (ol_websocket_state(connection->websocket) == OL_WEBSOCKET_UP ||
            session_is(connection, OL_SESSION_PLAYING)) {
            announce(connection);
        }
        while (is_on(connection)) {
            ol_websocket_serve(connection->websocket, INFINITY);
        }
    }
    ol_websocket_close(connection->websocket);
}

// Why the latest connection ended. The secret is masked, should the server quote it.
static const char *reason(Connection *connection) {
    const OlWebSocketEnd *end = ol_websocket_end(connection->websocket);
    if (end->no_tls) {
        return "it does not answer in TLS; a plain server's address starts with ws://";
    }
    if (!end->reason[0]) {
        return connection->has_handshake ? "it closed the connection" : "no answer";
    }
    char *text = memcpy(connection->reason, end->reason, sizeof end->reason);
    const char *secret = connection->config->identity.secret;
    for (char *at = text; secret && (at = strstr(at, secret)); at += strlen(secret)) {
        memset(at, '*', strlen(secret));
    }
    return text;
}

static void word_refusal(Connection *connection, OlError *error) {
    const char *server = connection->config->url.shown;
    const char *said = ol_websocket_end(connection->websocket)->reason;
    if (strstr(said, "secret") || strstr(said, "Secret")) {
        ol_fail(error, "%s refused %s (%s); give the right one with --secret or SERVER_SECRET",
                server,
                connection->config->identity.secret ? "the secret" : "a bot without a secret",
                reason(connection));
    } else {
        ol_fail(error, "%s refused the bot (%s)", server,
                said[0] ? reason(connection) : "it gave no reason");
    }
}

// OL_EXIT_OK unless the connection ended in a way that trying again would not mend.
static OlExitStatus judge_ending(Connection *connection, OlError *error) {
    const char *server = connection->config->url.shown;
    if (session_is(connection, OL_SESSION_INCOMPATIBLE)) {
        ol_fail(error, "%s is incompatible: it runs version %s, and this bot needs %s", server,
                ol_session_server(connection->session)->version, OL_COMPATIBLE_RELEASES);
        return OL_EXIT_INCOMPATIBLE;
    }
    if (was_refused(connection)) {
        word_refusal(connection, error);
        return OL_EXIT_REFUSED;
    }
    if (ol_websocket_end(connection->websocket)->untrusted) {
        ol_fail(error,
                "the certificate of %s is untrusted, expired or for another host; "
                "SSL_CERT_FILE can name an authority to trust",
                server);
        return OL_EXIT_UNREACHABLE;
    }
    return OL_EXIT_OK;
}

static OlExitStatus keep_connecting(Connection *connection, OlWaitLimits limits, OlError *error) {
    const char *server = connection->config->url.shown;
    double give_up_at = ol_seconds() + limits.at_start;
    double pause = FIRST_PAUSE;
    bool complained = false;
    while (!stopping) {
        const double left = give_up_at - ol_seconds();
        connect_and_play(connection, ol_seconds() + ol_clamp(left, LEAST_ATTEMPT, HANDSHAKE_LIMIT));
        const OlExitStatus status = judge_ending(connection, error);
        if (status != OL_EXIT_OK || stopping) {
            return status;
        }
        if (connection->joined) {
            give_up_at = ol_seconds() + limits.after_loss;
            pause = FIRST_PAUSE;
        }
        const char *trouble = connection->joined ? "lost" : "cannot reach";
        if (ol_seconds() >= give_up_at) {
            ol_fail(error, "%s %s (%s); giving up", trouble, server, reason(connection));
            return OL_EXIT_UNREACHABLE;
        }
        if (connection->joined || !complained) {
            complained = true;
            ol_print_line(stderr, "%s %s (%s); waiting for it", trouble, server,
                          reason(connection));
        }
        const double retry_at = ol_min(ol_seconds() + pause, give_up_at);
        while (!stopping && ol_seconds() < retry_at) {
            ol_websocket_serve(connection->websocket, retry_at);
        }
        pause = ol_min(2 * pause, LONGEST_PAUSE);
    }
    return OL_EXIT_OK;
}

OlExitStatus ol_run_connection_loop(const OlConfig *config, const OlBrainConfig *brain,
                                    OlTranscript *transcript, OlWaitLimits limits, OlError *error) {
    if (config->url.secure && !ol_websocket_has_tls()) {
        ol_fail(error, "wss:// needs a libwebsockets that was built with TLS");
        return OL_EXIT_USAGE;
    }
    ol_on_stop_signal(on_stop_signal);
    ol_return_freed_memory();
    Connection connection = {.config = config, .brain = brain};
    connection.session =
        ol_session_create((OlSessionSetup){brain, &config->identity, transcript, stdout, stderr});
    ol_fail(error, "out of memory");
    connection.websocket =
        connection.session ? ol_websocket_create(&config->url, connection.session, error) : NULL;
    websocket_to_wake = connection.websocket;
    const OlExitStatus status =
        connection.websocket ? keep_connecting(&connection, limits, error) : OL_EXIT_FAILURE;
    websocket_to_wake = NULL;
    ol_websocket_destroy(connection.websocket);
    ol_session_destroy(connection.session);
    return status;
}
