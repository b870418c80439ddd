#include "arena/classic/venue.h"

#include "arena/common/memory.h"
#include "arena/controller/processes.h"
#include "arena/recording/recording.h"
#include "arena/sim/series.h"
#include "arena/stats/fanout.h"

#include <poll.h>
#include <sched.h>
#include <stdlib.h>

enum {
    TRIES = 2, // of one battle
    WATCH_EVERY_MS = 200,
    PROGRESS_EVERY = 5, // rounds
    ERROR_BYTES = 512,
};

typedef struct Venue Venue;

// One core, and the battle on it.
typedef struct Court {
    Venue *venue;
    int core;
    int battle, tries; // battles count from 1
    OlMatchSetup setup;
    OlMatch *match; // NULL while the court is free
    OlStats *stats;
    OlRecorder *recorder;
    OlFanout fanout;
} Court;

struct Venue {
    const OlClassicRun *run;
    OlStats *stats;
    int started, finished; // battles
    bool failed;           // in a way that ends the run
    int court_count;
    Court courts[CPU_SETSIZE];
};

enum { PROGRESS_SINK, STATS_SINK, RECORDER_SINK };

static void fail(Venue *venue, const char *problem) {
    if (!venue->failed) {
        fprintf(stderr, "error: %s\n", problem);
    }
    venue->failed = true;
}

// Only a battle that really starts gets a file. The recorder comes later in the fan-out than this.
static void start_recording(void *context, const OlGameRecord *game) {
    (void)game;
    Court *court = context;
    const char *directory = court->venue->run->record_directory;
    if (!directory) {
        return;
    }
    char name[32];
    char error[ERROR_BYTES];
    snprintf(name, sizeof name, "battle-%d", court->battle);
    court->recorder = ol_recorder_open(directory, name, error, sizeof error);
    if (court->recorder) {
        court->fanout.sinks[RECORDER_SINK] = ol_recorder_sink(court->recorder);
    } else {
        fail(court->venue, error);
    }
}

static void show_progress(void *context, const OlResults *results) {
    const Court *court = context;
    if (results->round % PROGRESS_EVERY == 0 || results->round == court->setup.rounds) {
        fprintf(stderr, "battle %d of %d: round %d of %d\n", court->battle,
                court->venue->run->battles, results->round, court->setup.rounds);
    }
}

static void start_try(Court *court) {
    court->tries++;
    court->setup = court->venue->run->match;
    court->setup.brain.seed = ol_series_seed(court->setup.brain.seed, court->battle - 1);
    court->stats = ol_stats_create("classic Robocode");
    ol_stats_set_seed(court->stats, court->setup.brain.seed);
    court->fanout = (OlFanout){{
        [PROGRESS_SINK] = {court, .game_started = start_recording, .round_ended = show_progress},
        [STATS_SINK] = ol_stats_sink(court->stats),
    }};
    court->match = ol_match_start(&court->setup, court->core, ol_fanout_sink(&court->fanout));
}

static void clear(Court *court) {
    char error[ERROR_BYTES];
    ol_match_destroy(court->match);
    ol_stats_destroy(court->stats);
    if (!ol_recorder_close(court->recorder, error, sizeof error)) {
        fail(court->venue, error);
    }
    court->match = NULL;
    court->recorder = NULL;
}

static void attend(Court *court) {
    Venue *venue = court->venue;
    const OlMatchState state = ol_match_advance(court->match);
    if (state == OL_MATCH_RUNNING) {
        return;
    }
    const bool again = state == OL_MATCH_BROKEN && court->tries < TRIES;
    if (state == OL_MATCH_FINISHED) {
        ol_stats_add(venue->stats, court->stats);
        venue->finished++;
    } else if (state == OL_MATCH_REFUSED) {
        fail(venue, ol_match_problem(court->match));
    } else {
        fprintf(stderr, "battle %d %s: %s. Java said:\n", court->battle,
                again ? "starts afresh" : "is left out", ol_match_problem(court->match));
        ol_show_log(ol_match_log(court->match));
    }
    clear(court);
    if (again) {
        start_try(court);
    }
}

// Begins at the core that the system chose for us, so that two short runs seldom share one.
static void find_courts(Venue *venue) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    const int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0) {
        venue->courts[venue->court_count++] = (Court){.venue = venue};
        return;
    }
    for (int i = 0; i < CPU_SETSIZE; i++) {
        const int core = (here + i) % CPU_SETSIZE;
        if (CPU_ISSET((size_t)core, &cores)) {
            venue->courts[venue->court_count++] = (Court){.venue = venue, .core = core};
        }
    }
}

// Gives each court a battle while any are left, and waits for news. False when all is over.
static bool keep_busy(Venue *venue) {
    struct pollfd news[CPU_SETSIZE];
    nfds_t busy = 0;
    for (int i = 0; i < venue->court_count; i++) {
        Court *court = &venue->courts[i];
        if (!court->match && venue->started < venue->run->battles) {
            court->battle = ++venue->started;
            court->tries = 0;
            start_try(court);
        }
        if (court->match) {
            news[busy++] =
                (struct pollfd){.fd = ol_match_descriptor(court->match), .events = POLLIN};
        }
    }
    if (busy > 0) {
        poll(news, busy, WATCH_EVERY_MS);
    }
    return busy > 0;
}

static void for_busy_courts(Venue *venue, void (*action)(Court *)) {
    for (int i = 0; i < venue->court_count; i++) {
        if (venue->courts[i].match) {
            action(&venue->courts[i]);
        }
    }
}

bool ol_classic_fight(const OlClassicRun *run, OlStats *stats) {
    Venue *venue = ol_array(1, sizeof *venue);
    venue->run = run;
    venue->stats = stats;
    find_courts(venue);
    while (!venue->failed && !(run->interrupted && run->interrupted()) && keep_busy(venue)) {
        for_busy_courts(venue, attend);
    }
    for_busy_courts(venue, clear);
    const bool complete = !venue->failed && venue->finished == run->battles;
    free(venue);
    return complete;
}
