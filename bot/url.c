#include "bot/url.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { WS_PORT = 80, WSS_PORT = 443, MAX_PORT = 65535 };

// Moves past `prefix`, in either case, if the text starts with it.
static bool skip(const char **text, const char *prefix) {
    size_t length = 0;
    for (; prefix[length]; length++) {
        if (tolower((unsigned char)(*text)[length]) != prefix[length]) {
            return false;
        }
    }
    *text += length;
    return true;
}

static bool read_host(const char **text, OlUrl *url, OlError *error) {
    const bool bracketed = skip(text, "[");
    const size_t length = strcspn(*text, bracketed ? "]" : ":/?#");
    if (length == 0 || length >= sizeof url->host) {
        return ol_fail(error, "has no valid host; an IPv6 address goes in brackets, as in [::1]");
    }
    memcpy(url->host, *text, length);
    *text += length;
    return !bracketed || skip(text, "]") || ol_fail(error, "lacks a ] after its IPv6 address");
}

static bool read_port(const char **text, OlUrl *url, OlError *error) {
    long port = url->secure ? WSS_PORT : WS_PORT;
    if (skip(text, ":")) {
        const size_t digits = strspn(*text, "0123456789");
        port = digits ? strtol(*text, NULL, 10) : 0;
        *text += digits;
    }
    if (port < 1 || port > MAX_PORT || !strchr("/?#", **text)) {
        return ol_fail(error, "needs a port from 1 to %d", MAX_PORT);
    }
    url->port = (int)port;
    return true;
}

bool ol_url_parse(const char *text, OlUrl *url, OlError *error) {
    *url = (OlUrl){.secure = skip(&text, "wss://")};
    if (!url->secure && !skip(&text, "ws://")) {
        return ol_fail(error, "must start with ws:// or wss://, as in ws://localhost:7654");
    }
    for (const char *c = text; *c; c++) {
        if ((unsigned char)*c <= ' ') {
            return ol_fail(error, "holds a space or a control character");
        }
    }
    if (text[strcspn(text, "@/?#")] == '@') {
        return ol_fail(error, "cannot hold a user or a password; use --secret");
    }
    if (!read_host(&text, url, error) || !read_port(&text, url, error)) {
        return false;
    }
    const size_t length = strcspn(text, "#");
    if (length + sizeof "/" > sizeof url->path) {
        return ol_fail(error, "has a path of over %zu bytes", sizeof url->path - sizeof "/");
    }
    snprintf(url->path, sizeof url->path, "%s%.*s", text[0] == '/' ? "" : "/", (int)length, text);
    const bool ipv6 = strchr(url->host, ':');
    snprintf(url->authority, sizeof url->authority, "%s%s%s:%d", ipv6 ? "[" : "", url->host,
             ipv6 ? "]" : "", url->port);
    snprintf(url->shown, sizeof url->shown, "%s://%s", url->secure ? "wss" : "ws", url->authority);
    return true;
}
