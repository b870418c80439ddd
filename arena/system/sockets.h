// Loopback sockets, and which process a connection comes from. Only Linux tells that.
#ifndef OUTLAST_ARENA_SOCKETS_H
#define OUTLAST_ARENA_SOCKETS_H

#include <stdbool.h>
#include <sys/types.h>

// On a free port. Ends the process if it cannot.
int listen_on_loopback(void);

// Listens on `port` in the network of a confined process. -1 if it cannot.
int ol_listen_beside(pid_t process, int port);

// For each of the clients' ports, the inode of its connection to the server's port, or 0.
void find_sockets(int server_port, const int *ports, int count, unsigned long *inodes);

// Whether the process, or one that descends from it, has that socket open.
bool holds_socket(pid_t process, unsigned long inode);

#endif
