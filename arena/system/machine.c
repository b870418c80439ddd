#include "arena/system/machine.h"

#include "arena/system/arguments.h"
#include "arena/system/processes.h"
#include "bot/hash.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#ifdef __linux__

enum { QUEUE = -1, RETRY_MS = 50, QUIET_TRIES = 20 };

// Of the numbers that follow `key` at the start of a line, the one at `position` from 0; or 0.
static double number_in(const char *path, const char *key, int position) {
    double number = 0;
    char line[256];
    FILE *file = fopen(path, "r");
    while (file && number == 0 && fgets(line, sizeof line, file)) {
        char *rest = line + strlen(key);
        for (int i = 0; i <= position && strncmp(line, key, strlen(key)) == 0; i++) {
            number = strtod(rest, &rest);
        }
    }
    if (file) {
        fclose(file);
    }
    return number;
}

static cpu_set_t allowed_cores(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
        CPU_SET(0, &cores);
    }
    return cores;
}

// A container may see every core, and have the time of only a few.
int ol_count_cores(void) {
    const cpu_set_t cores = allowed_cores();
    const double quota = number_in("/sys/fs/cgroup/cpu.max", "", 0);
    const double period = number_in("/sys/fs/cgroup/cpu.max", "", 1);
    return period > 0 && quota / period < CPU_COUNT(&cores) ? (int)(quota / period)
                                                            : CPU_COUNT(&cores);
}

int ol_available_megabytes(void) {
    const double available = number_in("/proc/meminfo", "MemAvailable:", 0) / 1024;
    const double limit = number_in("/sys/fs/cgroup/memory.max", "", 0) / 1024 / 1024;
    return (int)(limit > 0 && limit < available ? limit : available);
}

// A name in the abstract namespace is a lock that leaves no file, and ends with its process.
// Returns the socket that holds it, or -1 if another does.
static int take_lock(int number) {
    const char *temporary = getenv("TMPDIR");
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "outlast-core-%u-%" PRIx64 "-%d",
             getuid(), ol_hash_text(temporary ? temporary : "/tmp"), number);
    const int lock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (lock < 0) {
        ol_die(EXIT_FAILURE, "cannot reserve a core: %s", strerror(errno));
    }
    if (bind(lock, (struct sockaddr *)&name, sizeof name) != 0 && errno == EADDRINUSE) {
        close(lock);
        return -1;
    }
    return lock;
}

// One waiter at a time holds the queue, or two could each hold half of what both need.
int ol_reserve_cores(int count, bool waits) {
    const cpu_set_t allowed = allowed_cores();
    int missing = count < CPU_COUNT(&allowed) ? count : CPU_COUNT(&allowed);
    int queue = -1, taken = sched_getcpu();
    for (int tries = 1; !ol_stop_signal(); tries++) {
        queue = waits && queue < 0 ? take_lock(QUEUE) : queue;
        for (int core = 0; (queue >= 0 || !waits) && missing > 0 && core < CPU_SETSIZE; core++) {
            if (CPU_ISSET((size_t)core, &allowed) && take_lock(core) >= 0) {
                taken = core;
                missing--;
            }
        }
        if (missing == 0 || !waits) {
            break;
        }
        if (tries == QUIET_TRIES) {
            fputs("Waiting for cores that another run is using; --jobs N would share them\n",
                  stderr);
        }
        poll(NULL, 0, RETRY_MS);
    }
    if (queue >= 0) {
        close(queue);
    }
    return taken;
}

void ol_keep_to_core(int core) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

#else

int ol_count_cores(void) { return (int)sysconf(_SC_NPROCESSORS_ONLN); }

int ol_available_megabytes(void) { return INT_MAX; }

int ol_reserve_cores(int count, bool waits) {
    (void)count, (void)waits;
    return 0;
}

void ol_keep_to_core(int core) { (void)core; }

#endif
