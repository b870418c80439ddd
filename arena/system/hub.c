#include "arena/system/hub.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libwebsockets.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SOCKETS = 1000,
    CHUNK_BYTES = 64 << 10,
    HANDSHAKE_SECONDS = 60, // a Java server may still be starting behind its socket
    LAGGING_BYTES = 1 << 20,
    STALLED_US = 500 * 1000,
    ACCEPT_RETRY_US = 100 * 1000,
};

static const char PROTOCOL[] = "tank-royale";
static const lws_retry_bo_t IDLE_POLICY = {.secs_since_valid_ping = 60,
                                           .secs_since_valid_hangup = 90};

typedef struct Message {
    struct Message *next;
    size_t length;
    unsigned char bytes[]; // LWS_PRE of room, then the text
} Message;

struct OlPeer {
    OlPeer *next;
    struct lws *socket;
    void *party;
    char *incoming;
    size_t incoming_length;
    Message *first, *last;
    size_t backlog;
    int64_t last_write_us;
    int close_code; // ours, once we have decided to close
    const char *close_reason;
    int their_close_code;
};

struct OlHub {
    lws_sorted_usec_list_t alarm; // first, so that its callback finds the hub
    OlHubSetup setup;
    struct lws_protocols protocols[2];
    struct lws_context *context;
    struct lws_vhost *host;
    OlPeer *peers;
    const OlHttpPage *page; // or NULL
};

int64_t ol_hub_now_us(void) { return lws_now_usecs(); }

static OlPeer *add_peer(OlHub *hub, struct lws *socket) {
    OlPeer *peer = ol_array(1, sizeof *peer);
    *peer = (OlPeer){.next = hub->peers, .socket = socket};
    hub->peers = peer;
    lws_set_opaque_user_data(socket, peer);
    return peer;
}

static void discard_first(OlPeer *peer) {
    Message *message = peer->first;
    peer->first = message->next;
    peer->backlog -= message->length;
    free(message);
}

// A socket's end can be reported more than once, and not every socket is a peer's.
static void forget(OlHub *hub, struct lws *socket) {
    OlPeer **link = &hub->peers;
    while (*link && (*link)->socket != socket) {
        link = &(*link)->next;
    }
    OlPeer *peer = *link;
    if (peer) {
        *link = peer->next;
        lws_set_opaque_user_data(socket, NULL);
        hub->setup.closed(peer->party, peer->their_close_code);
        while (peer->first) {
            discard_first(peer);
        }
        free(peer->incoming);
        free(peer);
        lws_cancel_service(hub->context);
    }
}

static void receive(const OlHub *hub, OlPeer *peer, const char *piece, size_t length) {
    if (peer->incoming_length + length > hub->setup.longest_message) {
        ol_peer_close(peer, OL_CLOSE_TOO_LONG, "Message too long");
    }
    if (peer->close_code) {
        return;
    }
    peer->incoming = ol_must(realloc(peer->incoming, peer->incoming_length + length + 1));
    if (length > 0) {
        memcpy(peer->incoming + peer->incoming_length, piece, length);
    }
    peer->incoming_length += length;
    if (lws_is_final_fragment(peer->socket)) {
        const size_t whole = peer->incoming_length;
        peer->incoming[whole] = '\0';
        peer->incoming_length = 0;
        hub->setup.received(peer->party, peer->incoming, whole);
    }
}

// Returns -1 to close the connection, as libwebsockets wants it.
static int write_backlog(OlPeer *peer) {
    while (peer->first) {
        Message *message = peer->first;
        if (lws_write(peer->socket, message->bytes + LWS_PRE, message->length, LWS_WRITE_TEXT) <
            0) {
            return -1;
        }
        peer->last_write_us = ol_hub_now_us();
        discard_first(peer);
        if ((peer->first || peer->close_code) && lws_send_pipe_choked(peer->socket)) {
            lws_callback_on_writable(peer->socket);
            return 0;
        }
    }
    if (peer->close_code) {
        lws_close_reason(peer->socket, (enum lws_close_status)peer->close_code,
                         (unsigned char *)peer->close_reason, strlen(peer->close_reason));
        return -1;
    }
    return 0;
}

static void accept_client(const OlHub *hub, struct lws *listener) {
    const int on = 1;
    const int client = accept(lws_get_socket_fd(listener), NULL, NULL);
    if (client >= 0) {
        fcntl(client, F_SETFL, O_NONBLOCK);
        fcntl(client, F_SETFD, FD_CLOEXEC);
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        lws_adopt_socket_vhost(hub->host, client); // closes it when there is no room
    } else if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
        // The listener stays readable, so polling it would spin.
        lws_rx_flow_control(listener, 0);
        lws_set_timer_usecs(listener, ACCEPT_RETRY_US);
    }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    (void)user;
    if (!socket) {
        return 0;
    }
    OlHub *hub = lws_context_user(lws_get_context(socket));
    OlPeer *peer = NULL;
    const unsigned char *bytes = in;
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE:
        accept_client(hub, socket);
        return 0;
    case LWS_CALLBACK_TIMER:
        lws_rx_flow_control(socket, 1);
        return 0;
    case LWS_CALLBACK_HTTP:
        return hub->page ? ol_http_answer(socket, in, hub->page) : -1;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return hub->page && !ol_http_from_own_page(socket, hub->page);
    case LWS_CALLBACK_ESTABLISHED:
        peer = add_peer(hub, socket);
        peer->party = hub->setup.accepted(hub->setup.context, peer);
        return 0;
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive(hub, lws_get_opaque_user_data(socket), in, length);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_backlog(lws_get_opaque_user_data(socket));
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        peer = lws_get_opaque_user_data(socket);
        peer->their_close_code = length >= 2 ? bytes[0] << 8 | bytes[1] : 0;
        return 0;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_WSI_DESTROY:
        forget(hub, socket);
        return 0;
    default:
        return 0;
    }
}

OlHub *ol_hub_create(OlHubSetup setup) {
    OlHub *hub = ol_array(1, sizeof *hub);
    hub->setup = setup;
    hub->protocols[0] = (struct lws_protocols){
        .name = PROTOCOL, .callback = on_event, .rx_buffer_size = CHUNK_BYTES};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = hub->protocols,
        .user = hub,
        .http_proxy_address = "", // or a proxy variable would capture loopback
        .fd_limit_per_thread = MOST_SOCKETS,
        .pt_serv_buf_size = CHUNK_BYTES,
        .timeout_secs = HANDSHAKE_SECONDS,
        .retry_and_idle_policy = setup.accepted && !setup.patient ? &IDLE_POLICY : NULL,
    };
    lws_set_log_level(0, NULL);
    hub->context = lws_create_context(&info);
    hub->host = hub->context ? lws_create_vhost(hub->context, &info) : NULL;
    if (!hub->host) {
        ol_die(EXIT_FAILURE, "libwebsockets cannot start");
    }
    return hub;
}

void ol_hub_destroy(OlHub *hub) {
    lws_context_destroy(hub->context);
    free(hub);
}

void ol_hub_serve(OlHub *hub, int listener) {
    const lws_sock_file_fd_type descriptor = {.filefd = listener};
    fcntl(listener, F_SETFL, O_NONBLOCK);
    ol_must(
        lws_adopt_descriptor_vhost(hub->host, LWS_ADOPT_RAW_FILE_DESC, descriptor, PROTOCOL, NULL));
}

void ol_hub_set_page(OlHub *hub, const OlHttpPage *page) { hub->page = page; }

OlPeer *ol_hub_dial(OlHub *hub, int port, void *party) {
    const struct lws_client_connect_info info = {.context = hub->context,
                                                 .vhost = hub->host,
                                                 .address = OL_LOOPBACK,
                                                 .host = OL_LOOPBACK,
                                                 .port = port,
                                                 .path = "/",
                                                 .local_protocol_name = PROTOCOL};
    struct lws *socket = lws_client_connect_via_info(&info);
    OlPeer *peer = socket ? add_peer(hub, socket) : NULL;
    if (peer) {
        peer->party = party;
    }
    return peer;
}

// Timers run before the poll, which would then go on waiting.
static void on_alarm(lws_sorted_usec_list_t *alarm) {
    lws_cancel_service(((OlHub *)alarm)->context);
}

void ol_hub_wait(OlHub *hub, int64_t until_us) {
    const int64_t wait_us = until_us - ol_hub_now_us();
    if (wait_us <= 0) {
        lws_service(hub->context, -1);
        return;
    }
    lws_sul_schedule(hub->context, 0, &hub->alarm, on_alarm, wait_us);
    lws_service(hub->context, 0);
    lws_sul_schedule(hub->context, 0, &hub->alarm, on_alarm, LWS_SET_TIMER_USEC_CANCEL);
}

void ol_hub_wake(OlHub *hub) { lws_cancel_service(hub->context); }

void ol_peer_send(OlPeer *peer, const char *text) {
    const size_t length = strlen(text);
    if (peer->close_code) {
        return;
    }
    if (peer->backlog + length > OL_LONGEST_BACKLOG) {
        ol_peer_close(peer, OL_CLOSE_REFUSED, "Too far behind");
        lws_set_timeout(peer->socket, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_ASYNC);
        return;
    }
    Message *message = ol_must(malloc(sizeof *message + LWS_PRE + length + 1));
    *message = (Message){.length = length};
    memcpy(message->bytes + LWS_PRE, text, length + 1);
    *(peer->first ? &peer->last->next : &peer->first) = message;
    peer->last = message;
    peer->backlog += length;
    lws_callback_on_writable(peer->socket);
}

void ol_peer_send_json(OlPeer *peer, cJSON *message) {
    char *text = ol_must(ol_json_finish(message));
    ol_peer_send(peer, text);
    free(text);
}

void ol_peer_close(OlPeer *peer, int code, const char *reason) {
    if (!peer->close_code) {
        peer->close_code = code;
        peer->close_reason = reason;
        lws_callback_on_writable(peer->socket);
    }
}

OlAddress ol_peer_address(const OlPeer *peer) {
    return ol_remote_address(lws_get_socket_fd(peer->socket));
}

size_t ol_peer_backlog(const OlPeer *peer) { return peer->backlog; }

bool ol_peer_lags(const OlPeer *peer) {
    return peer->backlog > LAGGING_BYTES && ol_hub_now_us() - peer->last_write_us < STALLED_US;
}
