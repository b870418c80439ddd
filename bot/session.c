#include "bot/session.h"

#include "bot/listeners.h"
#include "bot/session_log.h"
#include "bot/timeline.h"

#include <assert.h>
#include <outlast/random.h>
#include <stdlib.h>
#include <string.h>

struct OlSession {
    OlSessionSetup setup;
    OlSessionLog log;
    OlRandom game_seeds;

    OlSessionState state;
    OlServerHandshake server;
    bool owes_handshake, owes_ready, owes_intent;

    // An aborted game is not announced, so a game lasts until the next one starts.
    OlGame game;
    OlBrain *brain; // NULL before the first game
    OlTimeline timeline;
    OlTeamDeaths team_deaths;
    OlListeners listeners;
    double ready_delay; // seconds
    bool dead;          // as of the newest tick
    int untold_skips;   // skipped turns that the brain has not heard of

    OlIncoming incoming;
    OlCommand command;
};

OlSession *ol_session_create(OlSessionSetup setup) {
    OlSession *session = calloc(1, sizeof *session);
    if (session) {
        session->setup = setup;
        session->log = (OlSessionLog){.progress = setup.progress, .warnings = setup.warnings};
        session->server.release = OL_UNKNOWN_RELEASE;
        session->game_seeds = (OlRandom){setup.brain->seed};
    }
    return session;
}

void ol_session_destroy(OlSession *session) {
    if (session) {
        ol_brain_destroy(session->brain);
        free(session);
    }
}

void ol_session_restart(OlSession *session) {
    if (session->state != OL_SESSION_NEW || session->brain) { // else nothing changes
        ol_transcript_add(session->setup.transcript, OL_ENTRY_RESTARTED, "", 0);
    }
    ol_brain_destroy(session->brain);
    session->brain = NULL;
    session->state = OL_SESSION_NEW;
    session->owes_handshake = session->owes_ready = session->owes_intent = false;
}

static void meet_server(OlSession *session, const OlServerHandshake *server) {
    if (session->state != OL_SESSION_NEW) {
        return; // a repeat
    }
    session->server = *server;
    if (!ol_release_is_compatible(server->release)) {
        session->state = OL_SESSION_INCOMPATIBLE;
        return;
    }
    session->state = OL_SESSION_INTRODUCED;
    session->owes_handshake = true;
    const char *doubt = ol_release_doubt(server->release, server->behavior_version);
    if (doubt) {
        ol_session_log_warn(&session->log, doubt, "playing on, though its rules may differ");
    }
}

static void renew_brain(OlSession *session) {
    const OlBrainConfig *brain = session->setup.brain;
    ol_brain_destroy(session->brain);
    session->brain = ol_brain_create(brain->type, &session->game, ol_brain_config_settings(brain),
                                     ol_random_bits(&session->game_seeds));
    session->owes_intent = false;
    session->untold_skips = 0;
    if (!session->brain) {
        ol_session_log_warn(&session->log, "sitting out this game", "out of memory");
    }
}

static void start_game(OlSession *session, const OlGame *game, int ready_timeout_us) {
    if (session->state == OL_SESSION_INTRODUCED) {
        session->state = OL_SESSION_PLAYING;
    }
    session->game = *game;
    session->game.weights = session->setup.brain->weights;
    const OlServerHandshake *server = &session->server;
    ol_release_adjust_rules(server->release, &session->game.rules);
    session->game.rules.unconfirmed = ol_release_doubt(server->release, server->behavior_version);
    session->ready_delay = ol_release_ready_delay(server->release, ready_timeout_us);
    session->team_deaths = (OlTeamDeaths){0};
    session->listeners = (OlListeners){0};
    session->dead = false;
    session->timeline = (OlTimeline){0};
    ol_session_log_start_game(&session->log, session->setup.brain, game);
    renew_brain(session);
    session->owes_ready = true;
}

// Servers before 0.23.0 report every turn of a dead bot as skipped.
static void count_skip(OlSession *session) {
    if (!session->dead) {
        session->untold_skips += session->untold_skips < OL_MAX_TICK_EVENTS;
        session->log.skipped_turns++;
    }
}

// The server tells of a skipped turn in a message of its own; a brain hears of it in the next tick.
static void add_skips(OlSession *session, OlTick *tick) {
    int *count = &tick->observation.event_count;
    assert(*count >= 0 && *count <= OL_MAX_TICK_EVENTS);
    for (; session->untold_skips > 0 && *count < OL_MAX_TICK_EVENTS; session->untold_skips--) {
        tick->events[(*count)++] = (OlEvent){
            .type = OL_EVENT_SKIPPED_TURN, .bot = session->game.my_id, .victim = OL_NOBODY};
    }
}

static void observe(OlSession *session, OlTick *tick) {
    if (!session->brain) {
        ol_session_log_warn(&session->log, "skipped a tick", "no game has started");
        return;
    }
    OlObservation *seen = &tick->observation;
    const OlTickAge age = ol_timeline_advance(&session->timeline, seen->round, seen->turn);
    if (age == OL_TICK_REWOUND) {
        ol_session_log_warn(&session->log, "starting afresh", "the server's turns went back");
        renew_brain(session);
    }
    if (age != OL_TICK_STALE && session->brain) {
        if (tick->counts_all_bots) {
            ol_correct_enemy_count(seen, &session->game, &session->team_deaths);
        }
        session->dead = seen->self.energy < 0;
        add_skips(session, tick);
        ol_listeners_observe(&session->listeners, &session->game, seen);
        ol_brain_observe(session->brain, seen);
        session->owes_intent = true;
    }
}

void ol_session_receive(OlSession *session, const char *text, size_t length) {
    ol_transcript_add(session->setup.transcript, OL_ENTRY_RECEIVED, text, length);
    if (session->state == OL_SESSION_INCOMPATIBLE) {
        return;
    }
    OlIncoming *message = &session->incoming;
    OlJsonReader reader = {0};
    if (!ol_decode_incoming(&reader, text, length, session->game.my_id, message)) {
        ol_session_log_warn(&session->log, "skipped a malformed message", reader.problem);
        return;
    }
    switch (message->type) {
    case OL_INCOMING_HANDSHAKE:
        meet_server(session, &message->handshake);
        break;
    case OL_INCOMING_GAME_STARTED:
        start_game(session, &message->game, message->ready_timeout_us);
        break;
    case OL_INCOMING_TICK:
        observe(session, &message->tick);
        break;
    case OL_INCOMING_SKIPPED_TURN:
        count_skip(session);
        break;
    case OL_INCOMING_ROUND_ENDED:
        // The round's last tick is still answered: the server waits for that.
        if (ol_session_log_end_round(&session->log, &message->results) && session->brain) {
            ol_brain_end_round(session->brain, &message->results);
        }
        break;
    case OL_INCOMING_GAME_ENDED:
        if (ol_session_log_end_game(&session->log, &message->results) && session->brain) {
            ol_brain_end_game(session->brain, &message->results);
        }
        session->owes_intent = false;
        break;
    case OL_INCOMING_OTHER:
        break;
    }
}

void ol_session_refuse_oversized(OlSession *session) {
    ol_transcript_add(session->setup.transcript, OL_ENTRY_OVERSIZED, "", 0);
    ol_session_log_warn(&session->log, "skipped a message", "it is over the size limit of 1 MiB");
}

bool ol_session_has_reply(const OlSession *session) {
    return session->owes_handshake || session->owes_ready || session->owes_intent;
}

double ol_session_reply_delay(const OlSession *session) {
    return session->owes_ready ? session->ready_delay : 0;
}

static char *recorded(OlSession *session, char *text) {
    if (text) {
        ol_transcript_add(session->setup.transcript, OL_ENTRY_SENT, text, strlen(text));
    }
    return text;
}

static char *introduce(OlSession *session) {
    OlIdentity identity = *session->setup.identity;
    identity.droid = session->setup.brain->type->droid;
    OlIdentity without_secret = identity;
    without_secret.secret = NULL;
    const OlServerHandshake *server = &session->server;
    free(recorded(session,
                  ol_encode_handshake(&without_secret, server->session_id, server->release)));
    return ol_encode_handshake(&identity, server->session_id, server->release);
}

static char *decide(OlSession *session) {
    ol_brain_decide(session->brain, &session->command);
    if (!session->setup.brain->own_team &&
        !ol_listeners_address(&session->listeners, &session->game, &session->command)) {
        ol_session_log_withheld_report(&session->log);
    }
    char *intent = ol_encode_intent(&session->game, &session->command, &session->setup.brain->paint,
                                    session->log.console);
    session->log.console[0] = '\0';
    return intent;
}

char *ol_session_reply(OlSession *session) {
    if (session->owes_handshake) {
        session->owes_handshake = false;
        return introduce(session);
    }
    if (session->owes_ready) {
        session->owes_ready = false;
        return recorded(session, ol_encode_ready());
    }
    if (session->owes_intent) {
        session->owes_intent = false;
        return recorded(session, decide(session));
    }
    return NULL;
}

OlSessionState ol_session_state(const OlSession *session) { return session->state; }

const OlServerHandshake *ol_session_server(const OlSession *session) { return &session->server; }
