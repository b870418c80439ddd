// The real client with the probe brain, and a clock that each SIGUSR1 puts ten minutes forward.
#include "tests/client/probe.h"

#include <outlast/client.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t seconds_ahead;

// Takes the place of the C library's, for libwebsockets too.
int clock_gettime(clockid_t clock, struct timespec *time) {
    const int result = (int)syscall(SYS_clock_gettime, clock, time);
    time->tv_sec += seconds_ahead;
    return result;
}

static void skip_ahead(int signal_number) {
    (void)signal_number;
    seconds_ahead += 600;
}

int main(int argc, char **argv) {
    signal(SIGUSR1, skip_ahead);
    return ol_client_main(argc, argv, (const OlBrainType *const[]){&PROBE, NULL});
}
