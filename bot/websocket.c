#include "bot/websocket.h"

#include "bot/system.h"

#include <assert.h>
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
static const double CLOSE_SECONDS = 0.1;
static const char PROTOCOL[] = "tank-royale"; // only names our callback; it is never sent

// No pings of our own, and no hanging up on a quiet server.
static const lws_retry_bo_t NEVER_IDLE = {.secs_since_valid_hangup = 0};

struct OlWebSocket {
    lws_sorted_usec_list_t alarm; // first, so that its callback can find the websocket
    struct lws_context *context;
    const OlUrl *url;
    OlSession *session;

    struct lws *socket; // NULL when down
    OlWebSocketState state;
    OlWebSocketEnd end;
    bool has_certificate; // the server has shown one on this connection
    bool leaving;
    bool heard; // the last read brought something

    bool oversized; // the message that is arriving is being thrown away
    size_t length;
    char message[OL_MAX_MESSAGE_BYTES]; // pages that are never touched cost no memory
};

static void receive_piece(OlWebSocket *websocket, const char *piece, size_t size) {
    websocket->heard = true;
    assert(websocket->length <= sizeof websocket->message);
    const size_t room = sizeof websocket->message - websocket->length;
    if (!websocket->oversized &&
        (size > room || lws_remaining_packet_payload(websocket->socket) > room - size)) {
        websocket->oversized = true;
        ol_session_refuse_oversized(websocket->session);
    }
    if (!websocket->oversized && size > 0) {
        memcpy(websocket->message + websocket->length, piece, size);
        websocket->length += size;
    }
    if (lws_is_final_fragment(websocket->socket)) {
        if (!websocket->oversized) {
            ol_session_receive(websocket->session, websocket->message, websocket->length);
        }
        websocket->oversized = false;
        websocket->length = 0;
    }
}

// False if the connection has failed.
static bool send_reply(OlWebSocket *websocket) {
    char *text = ol_session_reply(websocket->session);
    if (!text) {
        return true;
    }
    // libwebsockets writes the frame's header in front of the payload.
    const size_t length = strlen(text);
    unsigned char *frame = malloc(LWS_PRE + length + 1);
    bool sent = false;
    if (frame) {
        memcpy(frame + LWS_PRE, text, length + 1);
        sent = lws_write(websocket->socket, frame + LWS_PRE, length, LWS_WRITE_TEXT) >= 0;
    }
    free(frame);
    free(text);
    return sent;
}

// The payload is a big-endian code and a reason, or nothing.
static void note_close_frame(OlWebSocketEnd *end, const unsigned char *payload, size_t size) {
    if (size >= 2) {
        end->close_code = payload[0] << 8 | payload[1];
        snprintf(end->reason, sizeof end->reason, "%.*s", (int)size - 2, (const char *)payload + 2);
    }
}

// Whether the port took the connection, so that TLS began, but no certificate has come.
static bool lacks_tls(const OlWebSocket *websocket) {
#ifdef LWS_WITH_TLS
    return lws_get_ssl(websocket->socket) && !websocket->has_certificate;
#else
    (void)websocket;
    return false;
#endif
}

static void go_down(OlWebSocket *websocket) {
    websocket->socket = NULL;
    websocket->state = OL_WEBSOCKET_DOWN;
    ol_websocket_wake(websocket); // a timer may have done this, just before the loop goes to sleep
}

static int on_event(struct lws *socket, enum lws_callback_reasons event, void *user, void *data,
                    size_t size) {
    (void)user;
    OlWebSocket *websocket = socket ? lws_context_user(lws_get_context(socket)) : NULL;
    if (!websocket || socket != websocket->socket) {
        return 0;
    }
    websocket->end.no_tls |= event == LWS_CALLBACK_CLIENT_CONNECTION_ERROR && lacks_tls(websocket);
    switch (event) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        websocket->end.untrusted |= size == 0; // `size` carries the TLS library's verdict
        websocket->has_certificate = true;
        break;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        websocket->state = OL_WEBSOCKET_UP;
        break;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive_piece(websocket, data, size);
        break;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        if (websocket->leaving) {
            lws_close_reason(socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
            return -1;
        }
        return send_reply(websocket) ? 0 : -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        note_close_frame(&websocket->end, data, size);
        break;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        snprintf(websocket->end.reason, sizeof websocket->end.reason, "%s",
                 data ? (const char *)data : "");
        go_down(websocket);
        break;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY: // all that some versions say of a silent peer
        go_down(websocket);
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

OlWebSocket *ol_websocket_create(const OlUrl *url, OlSession *session, OlError *error) {
    OlWebSocket *websocket = calloc(1, sizeof *websocket);
    if (!websocket) {
        ol_fail(error, "out of memory");
        return NULL;
    }
    websocket->url = url;
    websocket->session = session;
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .user = websocket,
        .fd_limit_per_thread = MAX_SOCKETS,
        .http_proxy_address = "", // else http_proxy captures even a local connection
        .ka_time = KEEPALIVE_IDLE_SECONDS,
        .ka_interval = KEEPALIVE_INTERVAL_SECONDS,
        .ka_probes = KEEPALIVE_PROBES,
        // Starting TLS costs more time and memory than all the rest of the bot.
        .options = url->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
    };
    lws_set_log_level(0, NULL);
    websocket->context = lws_create_context(&info);
    if (!websocket->context) {
        ol_fail(error, "libwebsockets could not start");
        free(websocket);
        return NULL;
    }
    return websocket;
}

void ol_websocket_destroy(OlWebSocket *websocket) {
    if (websocket) {
        websocket->socket = NULL;
        lws_context_destroy(websocket->context);
        free(websocket);
    }
}

bool ol_websocket_has_tls(void) {
#ifdef LWS_WITH_TLS
    return true;
#else
    return false;
#endif
}

void ol_websocket_connect(OlWebSocket *websocket) {
    websocket->state = OL_WEBSOCKET_CONNECTING;
    websocket->end = (OlWebSocketEnd){0};
    websocket->has_certificate = websocket->leaving = websocket->oversized = false;
    websocket->length = 0;
    ol_session_restart(websocket->session);
    const struct lws_client_connect_info info = {
        .context = websocket->context,
        .address = websocket->url->host,
        .port = websocket->url->port,
        .host = websocket->url->authority,
        .path = websocket->url->path,
        .local_protocol_name = PROTOCOL,
        .alpn = "http/1.1",
        // A redirect would carry the secret to a server that the user did not name.
        .ssl_connection =
            LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (websocket->url->secure ? LCCSCF_USE_SSL : 0),
        .retry_and_idle_policy = &NEVER_IDLE,
        .pwsi = &websocket->socket,
    };
    if (!lws_client_connect_via_info(&info)) {
        go_down(websocket);
    }
}

void ol_websocket_wake(OlWebSocket *websocket) { lws_cancel_service(websocket->context); }

static void on_alarm(lws_sorted_usec_list_t *alarm) { ol_websocket_wake((OlWebSocket *)alarm); }

static void sleep_until(OlWebSocket *websocket, double deadline) {
    const lws_usec_t delay = isinf(deadline)
                                 ? LWS_SET_TIMER_USEC_CANCEL
                                 : (lws_usec_t)(ol_max(deadline - ol_seconds(), 0) * 1e6) + 1;
    lws_sul_schedule(websocket->context, 0, &websocket->alarm, on_alarm, delay);
    lws_service(websocket->context, 0);
}

void ol_websocket_serve(OlWebSocket *websocket, double deadline) {
    websocket->heard = false;
    sleep_until(websocket, deadline);
    // An intent names no turn, so a late one would steer the wrong turn. Read to the end first.
    for (int reads = 0; websocket->heard && reads < MAX_READS_PER_REPLY; reads++) {
        websocket->heard = false;
        lws_service(websocket->context, -1);
    }
    const double delay = ol_session_reply_delay(websocket->session);
    for (const double until = ol_seconds() + delay; delay > 0 && ol_seconds() < until;) {
        sleep_until(websocket, until);
    }
    if (websocket->state == OL_WEBSOCKET_UP && ol_session_has_reply(websocket->session)) {
        lws_callback_on_writable(websocket->socket);
    }
}

void ol_websocket_close(OlWebSocket *websocket) {
    websocket->leaving = true;
    if (websocket->state == OL_WEBSOCKET_UP) {
        lws_callback_on_writable(websocket->socket);
    }
    const double deadline = ol_seconds() + CLOSE_SECONDS;
    while (websocket->state == OL_WEBSOCKET_UP && ol_seconds() < deadline) {
        sleep_until(websocket, deadline);
    }
    if (websocket->socket) {
        websocket->end.no_tls |=
            websocket->state == OL_WEBSOCKET_CONNECTING && lacks_tls(websocket);
        lws_set_timeout(websocket->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
        go_down(websocket);
    }
}

OlWebSocketState ol_websocket_state(const OlWebSocket *websocket) { return websocket->state; }

const OlWebSocketEnd *ol_websocket_end(const OlWebSocket *websocket) { return &websocket->end; }
