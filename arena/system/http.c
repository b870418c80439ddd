#include "arena/system/http.h"

#include "arena/system/listen.h"
#include "arena/system/memory.h"

#include <inttypes.h>
#include <libwebsockets.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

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

bool ol_http_make_token(OlHttpPage *page) {
    uint64_t bits[2] = {0};
    const bool made = getentropy(bits, sizeof bits) == 0;
    snprintf(page->token, sizeof page->token, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
    return made;
}

static bool has_token(const char *path, const OlHttpPage *page) {
    return strlen(path) == OL_TOKEN_BYTES &&
           lws_timingsafe_bcmp(path + 1, page->token, OL_TOKEN_BYTES) == 0;
}

int ol_http_answer(struct lws *socket, const char *path, const OlHttpPage *page) {
    char host[HOST_BYTES], status[2 * OL_TOKEN_BYTES] = "403 Forbidden";
    const char *html = "Open the whole address that the command printed.";
    const bool local = read_loopback_host(socket, host);
    if (local && has_token(path, page)) {
        snprintf(status, sizeof status, "200 OK");
        html = page->html;
    } else if (local && page->invites_owner && strcmp(path, "/") == 0 &&
               ol_is_own_users(lws_get_socket_fd(socket))) {
        snprintf(status, sizeof status, "303 See Other\r\nLocation: /%s", page->token);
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

bool ol_http_from_own_page(struct lws *socket, const OlHttpPage *page) {
    static const char SCHEME[] = "http://";
    char host[HOST_BYTES], origin[sizeof SCHEME + HOST_BYTES], path[2 * OL_TOKEN_BYTES];
    return read_loopback_host(socket, host) &&
           lws_hdr_copy(socket, path, sizeof path, WSI_TOKEN_GET_URI) > 0 &&
           has_token(path, page) &&
           lws_hdr_copy(socket, origin, sizeof origin, WSI_TOKEN_ORIGIN) > 0 &&
           strncmp(origin, SCHEME, strlen(SCHEME)) == 0 &&
           strcmp(origin + strlen(SCHEME), host) == 0;
}
