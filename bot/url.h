// A server's address. The parser of libwebsockets accepts anything, so this one checks.
#ifndef OUTLAST_BOT_URL_H
#define OUTLAST_BOT_URL_H

#include "bot/error.h"

typedef struct OlUrl {
    bool secure;
    int port;
    char host[256];      // an IPv6 address has no brackets
    char authority[272]; // host:port, as the Host header wants it
    char path[1024];     // from its slash, with any query
    char shown[288];     // for the log: without the path, which may hold a token
} OlUrl;

// Takes ws://HOST[:PORT][/PATH] and wss://HOST[:PORT][/PATH].
bool ol_url_parse(const char *text, OlUrl *url, OlError *error);

#endif
