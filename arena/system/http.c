#include "arena/system/http.h"

#include "arena/system/listen.h"
#include "arena/system/memory.h"

#include <libwebsockets.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HOST_BYTES = 64, HEADER_BYTES = 512 };

// Any site can point a name of its own at 127.0.0.1, so only these names count. Any port does,
// since a tunnel may change it.
static bool read_loopback_host(struct lws *socket, char host[HOST_BYTES]) {
    static const char *const NAMES[] = {OL_LOOPBACK, "localhost", "[::1]"};
    if (lws_hdr_copy(socket, host, HOST_BYTES, WSI_TOKEN_HOST) <= 0) {
        return false;
    }
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        const size_t length = strlen(NAMES[i]);
        if (strncmp(host, NAMES[i], length) == 0 && (host[length] == ':' || !host[length])) {
            return true;
        }
    }
    return false;
}

int ol_http_answer(struct lws *socket, const char *path, const char *html) {
    char host[HOST_BYTES];
    const char *status = "200 OK";
    if (!read_loopback_host(socket, host)) {
        status = html = "403 Forbidden";
    } else if (strcmp(path, "/") != 0) {
        status = html = "404 Not Found";
    }
    const size_t room = HEADER_BYTES + strlen(html);
    char *response = ol_must(malloc(LWS_PRE + room));
    const int length =
        snprintf(response + LWS_PRE, room,
                 "HTTP/1.1 %s\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %zu\r\n"
                 "Cache-Control: no-store\r\nContent-Security-Policy: frame-ancestors 'none'\r\n"
                 "Connection: close\r\n\r\n%s",
                 status, strlen(html), html);
    // libwebsockets keeps what the socket does not take at once, and sends it before it closes.
    lws_write(socket, (unsigned char *)response + LWS_PRE, (size_t)length, LWS_WRITE_HTTP_HEADERS);
    free(response);
    return -1;
}

bool ol_http_from_own_page(struct lws *socket) {
    static const char SCHEME[] = "http://";
    char host[HOST_BYTES], origin[sizeof SCHEME + HOST_BYTES];
    return read_loopback_host(socket, host) &&
           lws_hdr_copy(socket, origin, sizeof origin, WSI_TOKEN_ORIGIN) > 0 &&
           strncmp(origin, SCHEME, strlen(SCHEME)) == 0 &&
           strcmp(origin + strlen(SCHEME), host) == 0;
}
