// The HTTP side of a hub that serves a page to browsers on this machine.
#ifndef OUTLAST_ARENA_HTTP_H
#define OUTLAST_ARENA_HTTP_H

#include <stdbool.h>

struct lws;

// Answers a request for `path`, and returns what the libwebsockets callback must return.
int ol_http_answer(struct lws *socket, const char *path, const char *html);

// Whether a WebSocket handshake comes from the page that this port serves.
bool ol_http_from_own_page(struct lws *socket);

#endif
