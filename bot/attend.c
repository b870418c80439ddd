#include "bot/attend.h"

#include "bot/link.h"
#include "bot/system.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { POLICY_VIOLATION = 1008 }; // the close code with which a server refuses a handshake

// In seconds.
static const double FIRST_PAUSE = 0.05, LONGEST_PAUSE = 2; // between attempts; it doubles
static const double GREETING_LIMIT = 10;  // from dialling to the server's handshake
static const double LEAST_ATTEMPT = 2;    // what an attempt gets even when patience has run out
static const double REFUSAL_WINDOW = 0.3; // a server accepts us by not hanging up

typedef struct Visit {
    const OlConfig *config;
    const OlPlayer *player;
    OlTranscript *transcript;
    OlSession *session;
    OlLink *link;
    bool greeted, joined; // on the latest connection
} Visit;

// A signal handler can reach only globals.
static volatile sig_atomic_t stopping;
static volatile sig_atomic_t dialling;
static OlLink *volatile link_to_wake;

static void on_stop_signal(int signal_number) {
    (void)signal_number;
    if (dialling) {
        _Exit(OL_EXIT_OK); // a name look-up cannot be interrupted, and there is nothing to close
    }
    stopping = true;
    if (link_to_wake) {
        ol_link_wake(link_to_wake);
    }
}

static void announce(Visit *visit) {
    if (!visit->joined) {
        visit->joined = true;
        ol_print_line(stdout, "Joined %s (server %s) as %s %s, brain %s, seed %" PRIu64,
                      visit->config->url.shown, ol_session_server(visit->session)->version,
                      visit->config->identity.name, visit->config->identity.version,
                      visit->player->brain->name, visit->player->seed);
    }
}

static void serve(Visit *visit, double deadline) {
    ol_link_serve(visit->link, deadline);
    if (!ol_session_has_reply(visit->session)) {
        ol_transcript_flush(visit->transcript); // the booter kills a bot without warning
    }
}

static bool is_on(const Visit *visit) {
    return !stopping && ol_link_state(visit->link) != OL_LINK_DOWN;
}

static bool session_is(const Visit *visit, OlSessionState state) {
    return visit->greeted && ol_session_state(visit->session) == state;
}

// A refusal can come late, but not once we have been put in a game.
static bool was_refused(const Visit *visit) {
    return ol_link_end(visit->link)->close_code == POLICY_VIOLATION &&
           session_is(visit, OL_SESSION_INTRODUCED);
}

// One connection, from dialling to its end.
static void connect_and_play(Visit *visit, double greeting_deadline) {
    visit->greeted = visit->joined = false;
    dialling = true;
    ol_link_dial(visit->link);
    dialling = false;
    while (is_on(visit) && !visit->greeted && ol_seconds() < greeting_deadline) {
        serve(visit, greeting_deadline);
        visit->greeted = ol_session_state(visit->session) != OL_SESSION_NEW;
    }
    if (visit->greeted && !session_is(visit, OL_SESSION_INCOMPATIBLE)) {
        const double accepted_at = ol_seconds() + REFUSAL_WINDOW;
        while (is_on(visit) && session_is(visit, OL_SESSION_INTRODUCED) &&
               ol_seconds() < accepted_at) {
            serve(visit, accepted_at);
        }
        if (ol_link_state(visit->link) == OL_LINK_UP || session_is(visit, OL_SESSION_PLAYING)) {
            announce(visit);
        }
        while (is_on(visit)) {
            serve(visit, INFINITY);
        }
    }
    ol_link_hang_up(visit->link);
    ol_transcript_flush(visit->transcript);
}

static const char *reason(const Visit *visit) {
    const char *said = ol_link_end(visit->link)->reason;
    const char *secret = visit->config->identity.secret;
    if (!said[0] || (secret && strstr(said, secret))) {
        return visit->greeted ? "it closed the connection" : "no answer";
    }
    return said;
}

// OL_EXIT_OK unless the connection ended in a way that trying again would not mend.
static OlExitStatus judge_ending(const Visit *visit, OlError *error) {
    const char *server = visit->config->url.shown;
    if (session_is(visit, OL_SESSION_INCOMPATIBLE)) {
        ol_fail(error, "%s is incompatible: it runs version %s, and this bot needs %d.x", server,
                ol_session_server(visit->session)->version, OL_SERVER_MAJOR_VERSION);
        return OL_EXIT_INCOMPATIBLE;
    }
    if (was_refused(visit)) {
        ol_fail(error, "%s refused %s (%s); give the right one with --secret or SERVER_SECRET",
                server, visit->config->identity.secret ? "the secret" : "a bot without a secret",
                reason(visit));
        return OL_EXIT_REFUSED;
    }
    if (ol_link_end(visit->link)->untrusted) {
        ol_fail(error,
                "the certificate of %s is untrusted, expired or for another host; "
                "SSL_CERT_FILE can name an authority to trust",
                server);
        return OL_EXIT_UNREACHABLE;
    }
    return OL_EXIT_OK;
}

static OlExitStatus keep_attending(Visit *visit, OlPatience patience, OlError *error) {
    const char *server = visit->config->url.shown;
    double give_up_at = ol_seconds() + patience.at_start;
    double pause = FIRST_PAUSE;
    bool complained = false;
    while (!stopping) {
        const double left = give_up_at - ol_seconds();
        connect_and_play(visit, ol_seconds() + ol_clamp(left, LEAST_ATTEMPT, GREETING_LIMIT));
        const OlExitStatus status = judge_ending(visit, error);
        if (status != OL_EXIT_OK || stopping) {
            return status;
        }
        if (visit->joined) {
            give_up_at = ol_seconds() + patience.after_loss;
            pause = FIRST_PAUSE;
        }
        const char *trouble = visit->joined ? "lost" : "cannot reach";
        if (ol_seconds() >= give_up_at) {
            ol_fail(error, "%s %s (%s); giving up", trouble, server, reason(visit));
            return OL_EXIT_UNREACHABLE;
        }
        if (visit->joined || !complained) {
            complained = true;
            ol_print_line(stderr, "%s %s (%s); waiting for it", trouble, server, reason(visit));
        }
        const double retry_at = ol_min(ol_seconds() + pause, give_up_at);
        while (!stopping && ol_seconds() < retry_at) {
            serve(visit, retry_at);
        }
        pause = ol_min(2 * pause, LONGEST_PAUSE);
    }
    return OL_EXIT_OK;
}

OlExitStatus ol_attend(const OlConfig *config, const OlPlayer *player, OlTranscript *transcript,
                       OlPatience patience, OlError *error) {
    if (config->url.secure && !ol_link_has_tls()) {
        ol_fail(error, "wss:// needs a libwebsockets that was built with TLS");
        return OL_EXIT_USAGE;
    }
    ol_on_stop_signal(on_stop_signal);
    Visit visit = {config, player, .transcript = transcript};
    visit.session =
        ol_session_create((OlSessionSetup){player, &config->identity, transcript, stdout, stderr});
    ol_fail(error, "out of memory");
    visit.link = visit.session ? ol_link_create(&config->url, visit.session, error) : NULL;
    link_to_wake = visit.link;
    const OlExitStatus status =
        visit.link ? keep_attending(&visit, patience, error) : OL_EXIT_FAILURE;
    link_to_wake = NULL;
    ol_link_destroy(visit.link);
    ol_session_destroy(visit.session);
    return status;
}
