// A WebSocket server for one client, on loopback. It writes its own frames, so that a test can
// split, stall and cut them as no library would.
#ifndef OUTLAST_TESTS_CLIENT_PEER_H
#define OUTLAST_TESTS_CLIENT_PEER_H

#include <openssl/ssl.h>
#include <stdbool.h>

// A frame's first byte: a type, and FINAL on a message's last frame.
enum { CONTINUATION = 0, TEXT = 1, CLOSE = 8, PING = 9, PONG = 10, FINAL = 0x80 };

typedef struct Peer {
    int listener, connection, port;
    SSL_CTX *tls; // NULL for plain ws
    BIO *stream;
    char request[2048]; // the client's HTTP request
    char payload[1 << 17];
} Peer;

// Takes a free port of "127.0.0.1" or "::1". It refuses connections until peer_listen.
bool peer_open(Peer *peer, const char *address);
void peer_listen(Peer *peer);
bool peer_use_tls(Peer *peer, const char *certificate_and_key_path);

// Waits for a client and upgrades its connection.
bool peer_accept(Peer *peer);

void peer_send_frame(Peer *peer, int first_byte, const void *payload, size_t length);
void peer_send(Peer *peer, const char *text);

// The type of the next frame, whose text is then in `payload`; -1 at the end or after the time.
int peer_receive(Peer *peer, int milliseconds);

void peer_drop(Peer *peer); // the connection, without a goodbye
void peer_close(Peer *peer);

#endif
