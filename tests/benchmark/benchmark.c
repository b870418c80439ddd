// client_benchmark RECORDING GAMES NAME COMMAND...
// Plays the server's side of a --record file to any bot, in lock step, GAMES times on one
// connection, and prints what it cost.
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "bot/system.h"
#include "bot/transcript.h"
#include "tests/client/peer.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    STARTS = 21,          // the start-up time is their median
    WARM_UP_TICKS = 3000, // are left out, so that a just-in-time compiler is seen at its best
    MAX_GAMES = 1000,
    TIMEOUT_MS = 30000,
    INTENT_TIMEOUT_MS = 500,
    ROUND_GAP_MS = 100, // for a bot's threads to end, and any late intent to arrive
};

typedef struct Run {
    Peer peer;
    const char *const *command;
    pid_t bot;
    double *latencies; // seconds
    int measured, ticks, unanswered;
    double cpu_after_warm_up;
} Run;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *values, int count, double share) {
    qsort(values, count, sizeof *values, ascending);
    return values[(int)(share * (count - 1))];
}

static double cpu_seconds(pid_t process) {
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) || clock_gettime(clock, &used)) {
        ol_die(EXIT_FAILURE, "the bot has gone");
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static double resident_megabytes(pid_t process) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)process);
    FILE *status = ol_must(fopen(line, "r"));
    double kilobytes = NAN;
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, "VmRSS:", 6) == 0) {
            kilobytes = strtod(line + 6, NULL);
        }
    }
    fclose(status);
    return kilobytes / 1024;
}

static bool await(Run *run, const char *type, int milliseconds) {
    for (int frame = 0; (frame = peer_receive(&run->peer, milliseconds)) >= 0;) {
        if (frame == PING) {
            peer_send_frame(&run->peer, FINAL | PONG, "", 0);
        } else if (strstr(run->peer.payload, type)) {
            return true;
        }
    }
    return false;
}

// Returns the seconds from starting the process to its handshake.
static double start_bot(Run *run, const char *handshake) {
    ol_stop_children();
    char url[64];
    snprintf(url, sizeof url, "ws://127.0.0.1:%d", run->peer.port);
    const char *log = ol_scratch_path("log");
    const double start = ol_seconds();
    run->bot = ol_spawn(&(OlSpawn){.arguments = run->command,
                                   .variables = (const char *const[]){"SERVER_URL", url, NULL},
                                   .errors = log});
    if (peer_accept(&run->peer)) {
        peer_send(&run->peer, handshake);
        if (await(run, "BotHandshake", TIMEOUT_MS)) {
            return ol_seconds() - start;
        }
    }
    ol_show_log(log);
    ol_die(EXIT_FAILURE, "%s did not join", run->command[0]);
}

static void play_tick(Run *run, const char *tick) {
    if (++run->ticks == WARM_UP_TICKS) {
        run->cpu_after_warm_up = cpu_seconds(run->bot);
    }
    const double start = ol_seconds();
    peer_send(&run->peer, tick);
    if (!await(run, "BotIntent", INTENT_TIMEOUT_MS)) {
        run->unanswered++;
    } else if (run->ticks > WARM_UP_TICKS) {
        const double latency = ol_seconds() - start;
        run->latencies = ol_grow(run->latencies, run->measured, sizeof *run->latencies);
        run->latencies[run->measured++] = latency;
    }
}

static void play_message(Run *run, const char *message) {
    if (strstr(message, "\"TickEventForBot\"")) {
        play_tick(run, message);
    } else if (strstr(message, "\"GameStartedEventForBot\"")) {
        peer_send(&run->peer, message);
        await(run, "BotReady", TIMEOUT_MS);
    } else if (strstr(message, "\"Round") || strstr(message, "\"GameEnded")) {
        peer_send(&run->peer, message);
        if (strstr(message, "\"RoundEnded")) {
            await(run, "no such message", ROUND_GAP_MS);
        }
    }
}

// The first message that a run meets is the server's handshake, with which it times the starts.
static void play_recording(Run *run, FILE *recording, double starts[STARTS]) {
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, recording) > 0;) {
        if (line[0] == OL_ENTRY_RECEIVED && run->bot) {
            play_message(run, line + 1);
        } else if (line[0] == OL_ENTRY_RECEIVED) {
            for (int i = 0; i < STARTS; i++) {
                starts[i] = start_bot(run, line + 1);
            }
        }
    }
    free(line);
}

int main(int argc, char **argv) {
    static Run run;
    FILE *recording = argc > 4 ? fopen(argv[1], "r") : NULL;
    if (!recording || !peer_open(&run.peer, "127.0.0.1")) {
        ol_die(2, "usage: client_benchmark RECORDING GAMES NAME COMMAND...");
    }
    peer_listen(&run.peer);
    run.command = (const char *const *)argv + 4;
    double starts[STARTS] = {0};
    const int games = ol_argument_int("GAMES", argv[2], 1, MAX_GAMES);
    play_recording(&run, recording, starts);
    const double first_megabytes = resident_megabytes(run.bot);
    for (int game = 1; game < games; game++) {
        rewind(recording);
        play_recording(&run, recording, starts);
    }
    fclose(recording);
    if (run.measured == 0) {
        ol_die(2, "%s needs more than %d ticks", argv[1], WARM_UP_TICKS);
    }
    printf("{\"name\": \"%s\", \"ticks\": %d, \"unanswered\": %d, \"median_us\": %.0f, "
           "\"p99_us\": %.0f, \"max_us\": %.0f, \"cpu_us\": %.0f, \"first_game_mb\": %.1f, "
           "\"resident_mb\": %.1f, \"start_ms\": %.1f}\n",
           argv[3], run.measured, run.unanswered, 1e6 * quantile(run.latencies, run.measured, 0.5),
           1e6 * quantile(run.latencies, run.measured, 0.99),
           1e6 * quantile(run.latencies, run.measured, 1),
           1e6 * (cpu_seconds(run.bot) - run.cpu_after_warm_up) / (run.ticks - WARM_UP_TICKS),
           first_megabytes, resident_megabytes(run.bot), 1e3 * quantile(starts, STARTS, 0.5));
    peer_close(&run.peer);
}
