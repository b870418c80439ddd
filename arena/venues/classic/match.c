#include "arena/venues/classic/match.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "arena/venues/classic/java_process.h"
#include "arena/venues/classic/record_builder.h"
#include "bot/system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_EVERY_MS = 200 };

typedef struct Match {
    const OlMatchSetup *setup;
    bool over;
    OlMatchResult result;
    double round_began; // seconds
    OlRecordBuilder builder;
} Match;

// Returns the adapter's end of the socket between the two.
static int start_brain(const OlClassicBrain *brain, pid_t *process) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        ol_die(EXIT_FAILURE, "cannot start the brain: %s", strerror(errno));
    }
    *process = ol_fork();
    if (*process == 0) {
        signal(SIGTERM, SIG_DFL);
        close(sockets[1]);
        _exit(ol_classic_serve(brain, sockets[0]) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(sockets[0]);
    return sockets[1];
}

// Returns the signal that it had crashed with, or 0.
static int stop_brain(pid_t process) {
    kill(process, SIGKILL);
    const int status = ol_wait_for(process);
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return number == SIGKILL || number == SIGPIPE ? 0 : number;
}

static OlJavaProcess *start_robocode(const OlMatchSetup *setup, const char *home, int brain) {
    char width[16];
    char height[16];
    char rounds[16];
    snprintf(width, sizeof width, "%d", setup->width);
    snprintf(height, sizeof height, "%d", setup->height);
    snprintf(rounds, sizeof rounds, "%d", setup->rounds);
    const char *const arguments[] = {
        // The adapter reads and writes a descriptor, which the sandbox forbids.
        "-DNOSECURITY=true", "-Djava.awt.headless=true",
        "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
        // One core, and robots that make much short-lived garbage.
        "-XX:+UseSerialGC", "-Xmn400m", "-Xms768m", "-Xmx2g", "-XX:+UseTransparentHugePages",
        // The compiler shares that core, and less inlining saves it more than it costs the robots.
        "-XX:MaxInlineLevel=6", "-XX:FreqInlineSize=120", "-XX:InlineSmallCode=1000",
        setup->consoles ? "-Doutlast.console=true" : "-Doutlast.console=false", "outlast.Host",
        home, OL_ROBOCODE_SAMPLES, width, height, rounds, NULL};
    return ol_java_start(&(OlJavaCommand){setup->adapter_jar, arguments, setup->robots,
                                          setup->robot_count, brain, setup->java_log});
}

static void end_match(Match *match, OlMatchEnd end, const char *problem) {
    match->over = true;
    match->result.end = end;
    ol_fail(&match->result.problem, "%s", problem);
}

// False if the message is malformed.
static bool receive_text(Match *match, OlClassicMessage message) {
    const OlMatchSetup *setup = match->setup;
    double index = 0;
    if (!ol_classic_take(&message, &index, sizeof index) ||
        !(index >= 0 && index < setup->robot_count)) {
        return false;
    }
    const int robot = (int)index;
    OlError cause;
    ol_fail(&cause, "%.*s", (int)message.size, message.data);
    if (message.kind == OL_CLASSIC_REFUSAL) {
        match->result.robot = robot;
        end_match(match, OL_MATCH_REFUSED, cause.text);
    } else if (message.kind == OL_CLASSIC_FAULT && setup->robot_failed) {
        setup->robot_failed(setup->context, robot, cause.text);
    } else if (message.kind == OL_CLASSIC_CONSOLE && setup->consoles) {
        const OlSnapshot *last = ol_record_builder_last(&match->builder);
        ol_log_add_console(setup->consoles[robot], last->round, last->turn, message.data,
                           message.size);
    }
    return true;
}

static void receive(Match *match, OlClassicMessage message) {
    const bool is_text = message.kind >= OL_CLASSIC_CONSOLE && message.kind <= OL_CLASSIC_REFUSAL;
    if (is_text ? !receive_text(match, message)
                : !ol_record_builder_add(&match->builder, message)) {
        end_match(match, OL_MATCH_BROKEN, "Robocode gave up or made no sense");
    } else if (message.kind == OL_CLASSIC_NAME) {
        const int robot = match->builder.game.participant_count - 1;
        if (robot < match->setup->robot_count) {
            match->setup->label(match->setup->context, &match->builder.participants[robot]);
        }
    } else if (message.kind == OL_CLASSIC_SCORES) {
        match->round_began = ol_seconds();
    } else if (message.kind == OL_CLASSIC_BATTLE_ENDED) {
        end_match(match, OL_MATCH_FINISHED, "");
    }
}

static void follow(Match *match, OlJavaProcess *java) {
    match->round_began = ol_seconds();
    while (!match->over) {
        struct pollfd report = {.fd = java->report, .events = POLLIN};
        if (ol_stop_signal()) {
            end_match(match, OL_MATCH_STOPPED, "");
        } else if (ol_seconds() - match->round_began > match->setup->round_limit_ms / 1000.0) {
            end_match(match, OL_MATCH_BROKEN, "Robocode hung");
        } else if (poll(&report, 1, LOOK_EVERY_MS) > 0 &&
                   !ol_classic_fill(&java->inbox, java->report)) {
            end_match(match, OL_MATCH_BROKEN, "Robocode stopped");
        }
        for (OlClassicMessage message; !match->over && ol_classic_next(&java->inbox, &message);) {
            receive(match, message);
        }
    }
}

OlMatchResult ol_match_fight(const OlMatchSetup *setup) {
    Match *match = ol_array(1, sizeof *match);
    match->setup = setup;
    match->builder.sink = setup->sink;
    match->builder.game = (OlGameRecord){.rules = ol_classic_rules(setup->width, setup->height),
                                         .rounds = setup->rounds,
                                         .turn_timeout_us = setup->brain.turn_timeout_us};
    snprintf(match->builder.game.game_type, OL_NAME_BYTES, "%s", setup->game_type);

    const char *home = ol_scratch_path("robocode");
    pid_t brain = 0;
    const int socket = setup->brain.type ? start_brain(&setup->brain, &brain) : 0;
    OlJavaProcess *java = start_robocode(setup, home, socket);
    if (brain) {
        close(socket);
    }
    follow(match, java);
    ol_java_stop(java);
    const int crash = brain ? stop_brain(brain) : 0;
    ol_remove_tree(home);

    OlMatchResult result = match->result;
    if (crash && result.end == OL_MATCH_BROKEN) {
        ol_fail(&result.problem, "the brain crashed (%s)", strsignal(crash));
    }
    free(match);
    return result;
}
