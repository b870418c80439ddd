#include "tests/client/peer.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <openssl/sha.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 30, LENGTH_IN_2_BYTES = 126, LENGTH_IN_8_BYTES = 127 };

bool peer_open(Peer *peer, const char *address) {
    signal(SIGPIPE, SIG_IGN);
    struct sockaddr_in v4 = {.sin_family = AF_INET};
    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6};
    const bool six = inet_pton(AF_INET6, address, &v6.sin6_addr) == 1;
    inet_pton(AF_INET, address, &v4.sin_addr);
    struct sockaddr *name = six ? (struct sockaddr *)&v6 : (struct sockaddr *)&v4;
    socklen_t size = six ? sizeof v6 : sizeof v4;
    *peer = (Peer){socket(name->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0), .connection = -1};
    const bool bound =
        bind(peer->listener, name, size) == 0 && getsockname(peer->listener, name, &size) == 0;
    peer->port = ntohs(six ? v6.sin6_port : v4.sin_port);
    return bound;
}

void peer_listen(Peer *peer) { listen(peer->listener, 8); }

bool peer_use_tls(Peer *peer, const char *path) {
    peer->tls = SSL_CTX_new(TLS_server_method());
    return SSL_CTX_use_certificate_file(peer->tls, path, SSL_FILETYPE_PEM) == 1 &&
           SSL_CTX_use_PrivateKey_file(peer->tls, path, SSL_FILETYPE_PEM) == 1;
}

static bool is_readable(int socket, int milliseconds) {
    return poll(&(struct pollfd){socket, POLLIN, 0}, 1, milliseconds) == 1;
}

static bool read_all(Peer *peer, void *buffer, size_t size) {
    for (size_t done = 0, got = 0; done < size; done += got) {
        if (!BIO_read_ex(peer->stream, (char *)buffer + done, size - done, &got)) {
            return false;
        }
    }
    return true;
}

// RFC 6455, section 4.2.2.
static bool upgrade(Peer *peer) {
    memset(peer->request, 0, sizeof peer->request);
    for (size_t length = 0; !strstr(peer->request, "\r\n\r\n"); length++) {
        if (length + 1 == sizeof peer->request || !read_all(peer, peer->request + length, 1)) {
            return false;
        }
    }
    const char *key = strstr(peer->request, "-Key: ");
    if (!key) {
        return false;
    }
    char salted[64];
    snprintf(salted, sizeof salted, "%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key + 6);
    unsigned char digest[SHA_DIGEST_LENGTH], proof[32];
    EVP_EncodeBlock(proof, SHA1((unsigned char *)salted, strlen(salted), digest), sizeof digest);
    return BIO_printf(peer->stream,
                      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                      "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                      proof) > 0;
}

bool peer_accept(Peer *peer) {
    peer_drop(peer);
    if (!is_readable(peer->listener, TIMEOUT_SECONDS * 1000)) {
        return false;
    }
    peer->connection = accept(peer->listener, NULL, NULL);
    setsockopt(peer->connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(peer->connection, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){TIMEOUT_SECONDS, 0},
               sizeof(struct timeval));
    peer->stream = BIO_new_socket(peer->connection, BIO_CLOSE);
    if (peer->tls) {
        peer->stream = BIO_push(BIO_new_ssl(peer->tls, false), peer->stream);
    }
    return upgrade(peer);
}

void peer_send_frame(Peer *peer, int first_byte, const void *payload, size_t length) {
    const size_t extra = length < LENGTH_IN_2_BYTES ? 0 : length <= UINT16_MAX ? 2 : 8;
    unsigned char *frame = malloc(2 + extra + length);
    if (!frame) {
        abort();
    }
    frame[0] = first_byte;
    frame[1] = extra == 0 ? length : extra == 2 ? LENGTH_IN_2_BYTES : LENGTH_IN_8_BYTES;
    for (size_t i = 0; i < extra; i++) {
        frame[2 + i] = (uint64_t)length >> 8 * (extra - 1 - i);
    }
    memcpy(frame + 2 + extra, payload, length);
    BIO_write(peer->stream, frame, (int)(2 + extra + length));
    free(frame);
}

void peer_send(Peer *peer, const char *text) {
    peer_send_frame(peer, FINAL | TEXT, text, strlen(text));
}

int peer_receive(Peer *peer, int milliseconds) {
    unsigned char head[2], size[8] = {0}, mask[4];
    peer->payload[0] = '\0';
    if ((!BIO_pending(peer->stream) && !is_readable(peer->connection, milliseconds)) ||
        !read_all(peer, head, sizeof head)) {
        return -1;
    }
    size_t length = head[1] & 0x7F;
    const size_t extra = length == LENGTH_IN_2_BYTES ? 2 : length == LENGTH_IN_8_BYTES ? 8 : 0;
    const bool has_header = read_all(peer, size, extra) && read_all(peer, mask, sizeof mask);
    for (size_t i = 0; i < extra; i++) {
        length = (i ? length << 8 : 0) | size[i];
    }
    if (!has_header || length >= sizeof peer->payload || !read_all(peer, peer->payload, length)) {
        return -1;
    }
    for (size_t i = 0; i < length; i++) {
        peer->payload[i] = (char)(peer->payload[i] ^ mask[i % sizeof mask]);
    }
    peer->payload[length] = '\0';
    return head[0] & ~FINAL;
}

void peer_drop(Peer *peer) {
    BIO_free_all(peer->stream);
    peer->stream = NULL;
}

void peer_close(Peer *peer) {
    peer_drop(peer);
    SSL_CTX_free(peer->tls);
    close(peer->listener);
}
