// Many WebSocket connections on one thread, accepted or dialled, exchanging whole texts. Sending
// never blocks: a peer that does not read gets a backlog, and is dropped when that is too long.
#ifndef OUTLAST_ARENA_HUB_H
#define OUTLAST_ARENA_HUB_H

#include "arena/system/http.h"
#include "arena/system/listen.h"
#include "protocol/json.h"

#include <stdint.h>

enum {
    OL_LONGEST_BACKLOG = 32 << 20, // bytes
    OL_CLOSE_NORMAL = 1000,
    OL_CLOSE_REFUSED = 1008,
    OL_CLOSE_TOO_LONG = 1009,
};

typedef struct OlHub OlHub;
typedef struct OlPeer OlPeer;

// `party` is the caller's own object for a connection: what `accepted` returned, or what was given
// to ol_hub_dial. These are called only from ol_hub_wait and ol_hub_destroy.
typedef struct OlHubSetup {
    void *context;
    void *(*accepted)(void *context, OlPeer *peer);
    void (*received)(void *party, const char *text, size_t length);
    void (*closed)(void *party, int code); // the other end's, or 0; the peer is gone after this
    size_t longest_message;                // bytes; a longer one closes its connection
    bool patient;                          // a client that answers no pings is kept
} OlHubSetup;

OlHub *ol_hub_create(OlHubSetup setup); // ends the process if it cannot
void ol_hub_destroy(OlHub *hub);

// Takes over a listening socket. At the limit of open files, clients wait in its queue.
void ol_hub_serve(OlHub *hub, int listener);

// From now on it serves this page, which must outlive the hub. Only requests addressed to loopback
// by name are answered, and only that page's scripts may connect.
void ol_hub_set_page(OlHub *hub, const OlHttpPage *page);

// Connects to a port on loopback. NULL if that fails at once.
OlPeer *ol_hub_dial(OlHub *hub, int port, void *party);

// Returns when something has happened, or at `until_us` on the clock of ol_hub_now_us.
void ol_hub_wait(OlHub *hub, int64_t until_us);
int64_t ol_hub_now_us(void);

// Makes ol_hub_wait return. It is the only call that another thread may make.
void ol_hub_wake(OlHub *hub);

void ol_peer_send(OlPeer *peer, const char *text);
void ol_peer_send_json(OlPeer *peer, cJSON *message); // and deletes it

// Closes after the backlog is sent, and hears nothing more. `reason` must outlive the peer.
void ol_peer_close(OlPeer *peer, int code, const char *reason);

OlAddress ol_peer_address(const OlPeer *peer);

size_t ol_peer_backlog(const OlPeer *peer); // bytes that wait to be sent

// Whether it has a long backlog, but is still reading.
bool ol_peer_lags(const OlPeer *peer);

#endif
