#include "arena/venues/tank_royale/seat.h"

#include "arena/system/arguments.h"
#include "arena/system/hub.h"
#include "arena/system/memory.h"
#include "protocol/host/parts.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINKS = 16, LONGEST_MESSAGE = 8 << 20, LONGEST_WAIT_US = 1000 * 1000 };

typedef struct End {
    struct Link *link;
    OlPeer *peer; // NULL once it has closed
} End;

// A connection from the bot, and the one to the server that stands for it.
typedef struct Link {
    OlSeat *seat;
    End bot, server;
    char session[OL_NAME_BYTES]; // empty until the server has spoken
} Link;

struct OlSeat {
    OlSeatTerms terms;
    OlHub *hub;
    pthread_t thread;
    int link_count;
    atomic_bool closing, invited;
    pthread_mutex_t lock; // over changes of the holder
    const Link *holder;   // or NULL
};

static void set_holder(OlSeat *seat, const Link *link) {
    pthread_mutex_lock(&seat->lock);
    seat->holder = link;
    pthread_mutex_unlock(&seat->lock);
}

static void complain(const OlSeat *seat, const char *line) {
    ol_log_add(seat->terms.log, line, strlen(line));
}

// Takes `value`, which is NULL to leave the field out.
static void replace(cJSON *message, const char *key, cJSON *value) {
    while (cJSON_GetObjectItem(message, key)) {
        cJSON_DeleteItemFromObject(message, key);
    }
    cJSON_AddItemToObject(message, key, value);
}

static void take_seat(Link *link, cJSON *handshake) {
    const OlSeatTerms *terms = &link->seat->terms;
    const char *secret = cJSON_GetStringValue(ol_json_field(handshake, "secret"));
    if (terms->secret && (!secret || strcmp(secret, terms->secret) != 0)) {
        complain(link->seat, "Error: a handshake did not have SERVER_SECRET as its \"secret\"\n");
        ol_peer_close(link->bot.peer, OL_CLOSE_REFUSED, "Invalid secret");
        return;
    }
    const bool in_team = terms->team_id != OL_NO_TEAM;
    replace(handshake, "type", cJSON_CreateString("BotHandshake"));
    replace(handshake, "sessionId", cJSON_CreateString(link->session));
    replace(handshake, "secret", cJSON_CreateString(terms->server_secret));
    replace(handshake, "name", cJSON_CreateString(terms->name));
    replace(handshake, "version", cJSON_CreateString(terms->version));
    replace(handshake, "teamId", in_team ? cJSON_CreateNumber(terms->team_id) : NULL);
    replace(handshake, "teamName", in_team ? cJSON_CreateString(terms->team_name) : NULL);
    replace(handshake, "teamVersion", in_team ? cJSON_CreateString(terms->team_version) : NULL);
    replace(handshake, "debuggerAttached", terms->debugged ? cJSON_CreateTrue() : NULL);
    set_holder(link->seat, link);
    ol_peer_send_json(link->server.peer, ol_must(cJSON_Duplicate(handshake, true)));
}

// Of two types we would read the first, and the official server the last.
static bool is_move(const cJSON *message) {
    int types = 0;
    for (const cJSON *field = message ? message->child : NULL; field; field = field->next) {
        types += field->string && strcmp(field->string, "type") == 0;
    }
    const char *type = ol_json_type(message);
    return types == 1 && (strcmp(type, "BotIntent") == 0 || strcmp(type, "BotReady") == 0);
}

static void hear_bot(Link *link, const char *text, size_t length) {
    const OlSeat *seat = link->seat;
    const bool holds = seat->holder == link;
    cJSON *message = holds && !seat->terms.screens ? NULL : ol_json_parse(text, length, NULL);
    if (holds && (!seat->terms.screens || is_move(message))) {
        ol_peer_send(link->server.peer, text);
    } else if (!seat->holder && link->session[0] &&
               strcmp(ol_json_type(message), "BotHandshake") == 0) {
        take_seat(link, message);
    } else {
        complain(seat, message ? "Its seat passed over a message that is not a bot's to send.\n"
                               : "Its seat passed over a message that is not JSON, as with NaN.\n");
    }
    cJSON_Delete(message);
}

static void hear_server(Link *link, const char *text, size_t length) {
    if (!link->session[0]) {
        OlJsonReader json = {0};
        cJSON *handshake = ol_json_parse(text, length, NULL);
        ol_copy_name(link->session, ol_json_string(&json, handshake, "sessionId"));
        cJSON_Delete(handshake);
    } else {
        link->seat->invited = true;
    }
    ol_peer_send(link->bot.peer, text);
}

static void received(void *party, const char *text, size_t length) {
    const End *end = party;
    Link *link = end->link;
    if (link->bot.peer && link->server.peer) {
        (end == &link->bot ? hear_bot : hear_server)(link, text, length);
    }
}

static void *accepted(void *context, OlPeer *peer) {
    OlSeat *seat = context;
    Link *link = ol_array(1, sizeof *link);
    *link = (Link){.seat = seat, .bot = {link, peer}, .server = {link, NULL}};
    if (++seat->link_count <= MOST_LINKS) {
        link->server.peer = ol_hub_dial(seat->hub, seat->terms.server_port, &link->server);
    }
    if (!link->server.peer) {
        ol_peer_close(peer, OL_CLOSE_REFUSED, "No room");
    }
    return &link->bot;
}

static void closed(void *party, int code) {
    End *end = party;
    Link *link = end->link;
    OlSeat *seat = link->seat;
    OlPeer *other = end == &link->bot ? link->server.peer : link->bot.peer;
    end->peer = NULL;
    if (seat->holder == link) {
        set_holder(seat, NULL);
    }
    if (!other) {
        seat->link_count--;
        free(link);
    } else if (!seat->closing) {
        const bool refused = code == OL_CLOSE_REFUSED;
        ol_peer_close(other, refused ? code : OL_CLOSE_NORMAL, refused ? "Refused" : "");
    }
}

static void *relay(void *context) {
    OlSeat *seat = context;
    while (!seat->closing) {
        ol_hub_wait(seat->hub, ol_hub_now_us() + LONGEST_WAIT_US);
    }
    return NULL;
}

OlSeat *ol_seat_open(OlSeatTerms terms) {
    OlSeat *seat = ol_array(1, sizeof *seat);
    seat->terms = terms;
    pthread_mutex_init(&seat->lock, NULL);
    seat->hub = ol_hub_create((OlHubSetup){.context = seat,
                                           .accepted = accepted,
                                           .received = received,
                                           .closed = closed,
                                           .longest_message = LONGEST_MESSAGE,
                                           .patient = true});
    ol_hub_serve(seat->hub, terms.listener);
    if (pthread_create(&seat->thread, NULL, relay, seat) != 0) {
        ol_die(EXIT_FAILURE, "cannot start a thread");
    }
    return seat;
}

void ol_seat_close(OlSeat *seat) {
    if (seat) {
        seat->closing = true;
        ol_hub_wake(seat->hub);
        pthread_join(seat->thread, NULL);
        ol_hub_destroy(seat->hub);
        pthread_mutex_destroy(&seat->lock);
        free(seat);
    }
}

bool ol_seat_has_session(OlSeat *seat, const char *session) {
    pthread_mutex_lock(&seat->lock);
    const bool has = seat->holder && strcmp(seat->holder->session, session) == 0;
    pthread_mutex_unlock(&seat->lock);
    return has;
}

bool ol_seat_is_invited(const OlSeat *seat) { return seat->invited; }
