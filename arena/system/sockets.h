// The sockets on which a run's own processes meet.
#ifndef OUTLAST_ARENA_SOCKETS_H
#define OUTLAST_ARENA_SOCKETS_H

#include <sys/types.h>

enum { OL_SECRET_BYTES = 128 };

// On a free port. Ends the process if it cannot.
int ol_listen_on_loopback(void);

// Listens on `port` in the network of a confined process. -1 if it cannot.
int ol_listen_beside(pid_t process, int port);

// For whoever may connect to a socket on loopback.
void ol_make_secret(char secret[OL_SECRET_BYTES]);

#endif
