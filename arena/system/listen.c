#include "arena/system/listen.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static int listen_at(const struct sockaddr *address, socklen_t size) {
    const int on = 1;
    const int listener = socket(address->sa_family, SOCK_STREAM, 0);
    const bool listening = listener >= 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
                           setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                           bind(listener, address, size) == 0 && listen(listener, SOMAXCONN) == 0;
    const int cause = errno;
    if (!listening && listener >= 0) {
        close(listener);
    }
    errno = cause;
    return listening ? listener : -1;
}

int ol_listen(const char *host, int port) {
    const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *address = NULL;
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    if (getaddrinfo(host, service, &hints, &address) != 0) {
        errno = EADDRNOTAVAIL;
        return -1;
    }
    const int listener = listen_at(address->ai_addr, address->ai_addrlen);
    const int cause = errno;
    freeaddrinfo(address);
    errno = cause;
    return listener;
}

int ol_listen_everywhere(int port) {
    const struct sockaddr_in6 both = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)};
    const struct sockaddr_in ipv4 = {.sin_family = AF_INET, .sin_port = both.sin6_port};
    const int listener = listen_at((const struct sockaddr *)&both, sizeof both);
    return listener < 0 ? listen_at((const struct sockaddr *)&ipv4, sizeof ipv4) : listener;
}

static OlAddress address_by(int (*ask)(int, struct sockaddr *, socklen_t *), int descriptor) {
    struct sockaddr_storage storage;
    struct sockaddr *raw = (struct sockaddr *)&storage;
    socklen_t size = sizeof storage;
    OlAddress address = {0};
    char service[16];
    if (ask(descriptor, raw, &size) == 0 &&
        getnameinfo(raw, size, address.host, sizeof address.host, service, sizeof service,
                    NI_NUMERICHOST | NI_NUMERICSERV) == 0) {
        address.port = (int)strtol(service, NULL, 10);
    }
    return address;
}

OlAddress ol_own_address(int descriptor) { return address_by(getsockname, descriptor); }

OlAddress ol_remote_address(int descriptor) { return address_by(getpeername, descriptor); }

bool ol_is_own_users(int descriptor) {
    struct sockaddr_in own = {0}, other = {0};
    getsockname(descriptor, (struct sockaddr *)&own, &(socklen_t){sizeof own});
    getpeername(descriptor, (struct sockaddr *)&other, &(socklen_t){sizeof other});
    char connection[64], line[256], user[16] = "";
    snprintf(connection, sizeof connection, " %08X:%04X %08X:%04X 01 ", other.sin_addr.s_addr,
             ntohs(other.sin_port), own.sin_addr.s_addr, ntohs(own.sin_port)); // 01: established
    FILE *table = fopen("/proc/net/tcp", "r");
    while (table && !user[0] && fgets(line, sizeof line, table)) {
        const char *found = strstr(line, connection);
        if (found) {
            sscanf(found + strlen(connection), "%*s %*s %*s %15s", user);
        }
    }
    if (table) {
        fclose(table);
    }
    return user[0] && strtoul(user, NULL, 10) == geteuid();
}
