// HTTP requests to a port on loopback. Each returns the connected socket.
#ifndef OUTLAST_TESTS_REQUESTS_H
#define OUTLAST_TESTS_REQUESTS_H

#include "tests/testing.h"

#include <arpa/inet.h>
#include <stdio.h>

static inline int send_request(int port, const char *path, const char *headers) {
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(client, (const struct sockaddr *)&address, sizeof address), 0);
    assert_true(dprintf(client, "GET %s HTTP/1.1\r\n%s\r\n\r\n", path, headers) > 0);
    return client;
}

static inline int ask_for_websocket(int port, const char *path, const char *host,
                                    const char *origin) {
    char headers[512];
    snprintf(headers, sizeof headers,
             "Host: %s\r\n%s%s%sConnection: Upgrade\r\nUpgrade: websocket\r\n"
             "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
             host, origin ? "Origin: " : "", origin ? origin : "", origin ? "\r\n" : "");
    return send_request(port, path, headers);
}

#endif
