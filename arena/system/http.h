// The HTTP side of a hub that serves a page to browsers on this machine.
#ifndef OUTLAST_ARENA_HTTP_H
#define OUTLAST_ARENA_HTTP_H

#include <stdbool.h>

struct lws;

enum { OL_TOKEN_BYTES = 33 };

// It is at /TOKEN, and so is its WebSocket.
typedef struct OlHttpPage {
    const char *html;
    char token[OL_TOKEN_BYTES];
    bool invites_owner; // "/" sends a program of this process's own user on to the page
} OlHttpPage;

// False, with errno set, if it cannot.
bool ol_http_make_token(OlHttpPage *page);

// Answers a request for `path`, and returns what the libwebsockets callback must return.
int ol_http_answer(struct lws *socket, const char *path, const OlHttpPage *page);

// Whether a WebSocket handshake comes from the page.
bool ol_http_from_own_page(struct lws *socket, const OlHttpPage *page);

#endif
