#include "arena/system/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__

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
int count_cores(void) {
    const cpu_set_t cores = allowed_cores();
    const double quota = number_in("/sys/fs/cgroup/cpu.max", "", 0);
    const double period = number_in("/sys/fs/cgroup/cpu.max", "", 1);
    return period > 0 && quota / period < CPU_COUNT(&cores) ? (int)(quota / period)
                                                            : CPU_COUNT(&cores);
}

int available_megabytes(void) {
    const double available = number_in("/proc/meminfo", "MemAvailable:", 0) / 1024;
    const double limit = number_in("/sys/fs/cgroup/memory.max", "", 0) / 1024 / 1024;
    return (int)(limit > 0 && limit < available ? limit : available);
}

void choose_cores(int *cores, int count) {
    const cpu_set_t allowed = allowed_cores();
    const int here = sched_getcpu();
    for (int core = here > 0 ? here : 0, chosen = 0; chosen < count;
         core = (core + 1) % CPU_SETSIZE) {
        if (CPU_ISSET((size_t)core, &allowed)) {
            cores[chosen++] = core;
        }
    }
}

void keep_to_core(int core) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

#else

int count_cores(void) { return (int)sysconf(_SC_NPROCESSORS_ONLN); }

int available_megabytes(void) { return INT_MAX; }

void choose_cores(int *cores, int count) { memset(cores, 0, (size_t)count * sizeof *cores); }

void keep_to_core(int core) { (void)core; }

#endif
