// Listening TCP sockets, and the addresses of sockets.
#ifndef OUTLAST_ARENA_LISTEN_H
#define OUTLAST_ARENA_LISTEN_H

#include <stdbool.h>

#define OL_LOOPBACK "127.0.0.1"

typedef struct OlAddress {
    char host[64]; // numeric; empty if unknown
    int port;
} OlAddress;

// Listens on a numeric IPv4 or IPv6 address; port 0 takes a free one. -1, with errno set, if it
// cannot. Programs that this one starts do not inherit the socket.
int ol_listen(const char *host, int port);

// The same on every address, of IPv4 and of IPv6 where there is any. It allocates nothing.
int ol_listen_everywhere(int port);

OlAddress ol_own_address(int descriptor);
OlAddress ol_remote_address(int descriptor);

// Whether the other end of an IPv4 connection belongs to this process's user. Only Linux tells.
bool ol_is_own_users(int descriptor);

#endif
