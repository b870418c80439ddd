#include "arena/system/sockets.h"

#include "arena/system/arguments.h"
#include "arena/system/listen.h"
#include "arena/system/processes.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#ifdef __linux__
#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

int listen_on_loopback(void) {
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
        int listener = ol_listen("::", port); // and IPv4
        listener = listener < 0 ? ol_listen("0.0.0.0", port) : listener;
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

static int port_of(const char *address) {
    const char *colon = strchr(address, ':');
    return colon ? (int)strtol(colon + 1, NULL, 16) : 0;
}

static void read_table(const char *path, int server_port, const int *ports, int count,
                       unsigned long *inodes) {
    FILE *table = fopen(path, "r");
    char line[256];
    while (table && fgets(line, sizeof line, table)) {
        char local[64];
        char remote[64];
        char inode[32];
        if (sscanf(line, "%*s %63s %63s %*s %*s %*s %*s %*s %*s %31s", local, remote, inode) != 3 ||
            port_of(remote) != server_port) {
            continue;
        }
        for (int i = 0; i < count; i++) {
            inodes[i] =
                !inodes[i] && ports[i] == port_of(local) ? strtoul(inode, NULL, 10) : inodes[i];
        }
    }
    if (table) {
        fclose(table);
    }
}

void find_sockets(int server_port, const int *ports, int count, unsigned long *inodes) {
    memset(inodes, 0, (size_t)count * sizeof *inodes);
    read_table("/proc/net/tcp", server_port, ports, count, inodes);
    read_table("/proc/net/tcp6", server_port, ports, count, inodes); // Java's, even to IPv4
}

static glob_t list_files(pid_t process, const char *pattern) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)process, pattern);
    glob_t files = {0};
    glob(path, GLOB_NOSORT, NULL, &files);
    return files;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree of processes
bool holds_socket(pid_t process, unsigned long inode) {
    bool found = false;
    glob_t files = list_files(process, "fd/*");
    for (size_t i = 0; i < files.gl_pathc && !found; i++) {
        struct stat status;
        found = stat(files.gl_pathv[i], &status) == 0 && S_ISSOCK(status.st_mode) &&
                status.st_ino == inode;
    }
    globfree(&files);
    files = list_files(process, "task/*/children");
    for (size_t i = 0; i < files.gl_pathc && !found; i++) {
        FILE *children = fopen(files.gl_pathv[i], "r");
        for (char child[16]; children && !found && fscanf(children, "%15s", child) == 1;) {
            found = holds_socket((pid_t)strtol(child, NULL, 10), inode);
        }
        if (children) {
            fclose(children);
        }
    }
    globfree(&files);
    return found;
}
