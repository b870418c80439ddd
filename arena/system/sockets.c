#include "arena/system/sockets.h"

#include "arena/system/arguments.h"
#include "arena/system/listen.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int listen_on_loopback(void) {
    const int listener = ol_listen(OL_LOOPBACK, 0);
    if (listener < 0) {
        ol_die(EXIT_FAILURE, "cannot listen on " OL_LOOPBACK ": %s", strerror(errno));
    }
    return listener;
}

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
