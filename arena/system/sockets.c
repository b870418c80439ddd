#include "arena/system/sockets.h"

#include "arena/system/arguments.h"
#include "arena/system/listen.h"
#include "arena/system/processes.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#ifdef __linux__
#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

int ol_listen_on_loopback(void) {
    const int listener = ol_listen(OL_LOOPBACK, 0);
    if (listener < 0) {
        ol_die(EXIT_FAILURE, "cannot listen on " OL_LOOPBACK ": %s", strerror(errno));
    }
    return listener;
}

#ifdef __linux__
// Only a process with one thread can enter a user namespace, and it cannot come back.
static _Noreturn void listen_and_send(pid_t process, int port, int channel,
                                      struct msghdr *message) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/ns/net", (int)process);
    const int network = open(path, O_RDONLY);
    if (setns(ioctl(network, NS_GET_USERNS), CLONE_NEWUSER) == 0 &&
        setns(network, CLONE_NEWNET) == 0) {
        const int listener = ol_listen_everywhere(port);
        struct cmsghdr *header = CMSG_FIRSTHDR(message);
        *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof listener),
                                   .cmsg_level = SOL_SOCKET,
                                   .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(header), &listener, sizeof listener);
        sendmsg(channel, message, 0);
    }
    _exit(EXIT_SUCCESS);
}

int ol_listen_beside(pid_t process, int port) {
    int listener = -1;
    char byte = 0;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof listener)] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return -1;
    }
    const pid_t helper = ol_fork();
    if (helper == 0) {
        listen_and_send(process, port, ends[1], &message);
    }
    close(ends[1]);
    if (recvmsg(ends[0], &message, MSG_CMSG_CLOEXEC) > 0 && CMSG_FIRSTHDR(&message)) {
        memcpy(&listener, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof listener);
    }
    close(ends[0]);
    ol_wait_for(helper);
    return listener;
}
#else
int ol_listen_beside(pid_t process, int port) {
    (void)process, (void)port;
    return -1;
}
#endif

void ol_make_secret(char secret[OL_SECRET_BYTES]) {
    uint64_t bits[2];
    if (getentropy(bits, sizeof bits) != 0) {
        ol_die(EXIT_FAILURE, "cannot make a secret: %s", strerror(errno));
    }
    snprintf(secret, OL_SECRET_BYTES, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
}
