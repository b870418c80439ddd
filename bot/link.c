#include "bot/link.h"

#include "bot/system.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIECE_BYTES = 16384, // read or written at a time
    MAX_SOCKETS = 16,
    MAX_READS_PER_REPLY = 4096, // so that an endless flood cannot silence us

    // TCP notices a vanished host within a minute, yet never gives up on one that is only paused.
    KEEPALIVE_IDLE_SECONDS = 30,
    KEEPALIVE_INTERVAL_SECONDS = 10,
    KEEPALIVE_PROBES = 3,
};
static const double GOODBYE_SECONDS = 0.1;
static const char PROTOCOL[] = "tank-royale"; // only names our callback; it is never sent

// No pings of our own, and no hanging up on a quiet server.
static const lws_retry_bo_t NEVER_IDLE = {.secs_since_valid_hangup = 0};

struct OlLink {
    lws_sorted_usec_list_t alarm; // first, so that its callback can find the link
    struct lws_context *context;
    const OlUrl *url;
    OlSession *session;

    struct lws *socket; // NULL when down
    OlLinkState state;
    OlLinkEnd end;
    bool leaving;
    bool heard; // the last read brought something

    bool oversized; // the message that is arriving is being thrown away
    size_t length;
    char message[OL_MAX_MESSAGE_BYTES]; // pages that are never touched cost no memory
};

static void receive_piece(OlLink *link, const char *piece, size_t size) {
    link->heard = true;
    const size_t room = sizeof link->message - link->length;
    if (!link->oversized &&
        (size > room || lws_remaining_packet_payload(link->socket) > room - size)) {
        link->oversized = true;
        ol_session_refuse_oversized(link->session);
    }
    if (!link->oversized && size > 0) {
        memcpy(link->message + link->length, piece, size);
        link->length += size;
    }
    if (lws_is_final_fragment(link->socket)) {
        if (!link->oversized) {
            ol_session_receive(link->session, link->message, link->length);
        }
        link->oversized = false;
        link->length = 0;
    }
}

// False if the connection has failed.
static bool send_reply(OlLink *link) {
    char *text = ol_session_reply(link->session);
    if (!text) {
        return true;
    }
    // libwebsockets writes the frame's header in front of the payload.
    const size_t length = strlen(text);
    unsigned char *frame = malloc(LWS_PRE + length + 1);
    bool sent = false;
    if (frame) {
        memcpy(frame + LWS_PRE, text, length + 1);
        sent = lws_write(link->socket, frame + LWS_PRE, length, LWS_WRITE_TEXT) >= 0;
    }
    free(frame);
    free(text);
    return sent;
}

// The payload is a big-endian code and a reason, or nothing.
static void note_close_frame(OlLinkEnd *end, const unsigned char *payload, size_t size) {
    if (size >= 2) {
        end->close_code = payload[0] << 8 | payload[1];
        snprintf(end->reason, sizeof end->reason, "%.*s", (int)size - 2, (const char *)payload + 2);
    }
}

static void go_down(OlLink *link) {
    link->socket = NULL;
    link->state = OL_LINK_DOWN;
    ol_link_wake(link); // a timer may have done this, just before the loop goes to sleep
}

static int on_event(struct lws *socket, enum lws_callback_reasons event, void *user, void *data,
                    size_t size) {
    (void)user;
    OlLink *link = socket ? lws_context_user(lws_get_context(socket)) : NULL;
    if (!link || socket != link->socket) {
        return 0;
    }
    switch (event) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        link->end.untrusted |= size == 0; // `size` carries the TLS library's verdict
        break;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        link->state = OL_LINK_UP;
        break;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive_piece(link, data, size);
        break;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        if (link->leaving) {
            lws_close_reason(socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
            return -1;
        }
        return send_reply(link) ? 0 : -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        note_close_frame(&link->end, data, size);
        break;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        snprintf(link->end.reason, sizeof link->end.reason, "%s", data ? (const char *)data : "");
        go_down(link);
        break;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY: // all that some versions say of a silent peer
        go_down(link);
        break;
    default:
        break;
    }
    return 0;
}

static const struct lws_protocols PROTOCOLS[] = {
    {.name = PROTOCOL, .callback = on_event, .rx_buffer_size = PIECE_BYTES},
    {.name = NULL},
};

OlLink *ol_link_create(const OlUrl *url, OlSession *session, OlError *error) {
    OlLink *link = calloc(1, sizeof *link);
    if (!link) {
        ol_fail(error, "out of memory");
        return NULL;
    }
    link->url = url;
    link->session = session;
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .user = link,
        .fd_limit_per_thread = MAX_SOCKETS,
        .http_proxy_address = "", // else http_proxy captures even a local connection
        .ka_time = KEEPALIVE_IDLE_SECONDS,
        .ka_interval = KEEPALIVE_INTERVAL_SECONDS,
        .ka_probes = KEEPALIVE_PROBES,
        // Starting TLS costs more time and memory than all the rest of the bot.
        .options = url->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
    };
    lws_set_log_level(0, NULL);
    link->context = lws_create_context(&info);
    if (!link->context) {
        ol_fail(error, "libwebsockets could not start");
        free(link);
        return NULL;
    }
    return link;
}

void ol_link_destroy(OlLink *link) {
    if (link) {
        link->socket = NULL;
        lws_context_destroy(link->context);
        free(link);
    }
}

bool ol_link_has_tls(void) {
#ifdef LWS_WITH_TLS
    return true;
#else
    return false;
#endif
}

void ol_link_dial(OlLink *link) {
    link->state = OL_LINK_DIALLING;
    link->end = (OlLinkEnd){0};
    link->leaving = link->oversized = false;
    link->length = 0;
    ol_session_restart(link->session);
    const struct lws_client_connect_info info = {
        .context = link->context,
        .address = link->url->host,
        .port = link->url->port,
        .host = link->url->authority,
        .path = link->url->path,
        .local_protocol_name = PROTOCOL,
        .alpn = "http/1.1",
        // A redirect would carry the secret to a server that the user did not name.
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (link->url->secure ? LCCSCF_USE_SSL : 0),
        .retry_and_idle_policy = &NEVER_IDLE,
        .pwsi = &link->socket,
    };
    if (!lws_client_connect_via_info(&info)) {
        go_down(link);
    }
}

void ol_link_wake(OlLink *link) { lws_cancel_service(link->context); }

static void on_alarm(lws_sorted_usec_list_t *alarm) { ol_link_wake((OlLink *)alarm); }

static void sleep_until(OlLink *link, double deadline) {
    const lws_usec_t delay = isinf(deadline)
                                 ? LWS_SET_TIMER_USEC_CANCEL
                                 : (lws_usec_t)(ol_max(deadline - ol_seconds(), 0) * 1e6) + 1;
    lws_sul_schedule(link->context, 0, &link->alarm, on_alarm, delay);
    lws_service(link->context, 0);
}

void ol_link_serve(OlLink *link, double deadline) {
    link->heard = false;
    sleep_until(link, deadline);
    // An intent names no turn, so a late one would steer the wrong turn. Read to the end first.
    for (int reads = 0; link->heard && reads < MAX_READS_PER_REPLY; reads++) {
        link->heard = false;
        lws_service(link->context, -1);
    }
    if (link->state == OL_LINK_UP && ol_session_has_reply(link->session)) {
        lws_callback_on_writable(link->socket);
    }
}

void ol_link_hang_up(OlLink *link) {
    link->leaving = true;
    if (link->state == OL_LINK_UP) {
        lws_callback_on_writable(link->socket);
    }
    const double deadline = ol_seconds() + GOODBYE_SECONDS;
    while (link->state == OL_LINK_UP && ol_seconds() < deadline) {
        sleep_until(link, deadline);
    }
    if (link->socket) {
        lws_set_timeout(link->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
        go_down(link);
    }
}

OlLinkState ol_link_state(const OlLink *link) { return link->state; }

const OlLinkEnd *ol_link_end(const OlLink *link) { return &link->end; }
