#include "arena/venues/classic/match.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "arena/venues/classic/java_process.h"
#include "arena/venues/classic/record_builder.h"
#include "bot/system.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_EVERY_MS = 200 };

typedef struct Match {
    const OlMatchSetup *setup;
    bool over;
    OlMatchResult result;
    double round_began;       // seconds
    int side_of[OL_MAX_BOTS]; // by id
    OlRecordBuilder builder;
} Match;

// Returns the adapters' end of the socket between the two.
static int start_brains(const Match *match, pid_t *process) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        ol_die(EXIT_FAILURE, "cannot start the brain: %s", strerror(errno));
    }
    *process = ol_fork();
    if (*process == 0) {
        signal(SIGTERM, SIG_DFL);
        close(sockets[1]);
        const OlGameRecord *game = &match->builder.game;
        _exit(ol_classic_serve(game, match->setup->brains, sockets[0]) ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE);
    }
    close(sockets[0]);
    return sockets[1];
}

// Returns the signal that it had crashed with, or 0.
static int stop_brains(pid_t process) {
    kill(process, SIGKILL);
    const int status = ol_wait_for(process);
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return number == SIGKILL || number == SIGPIPE ? 0 : number;
}

static void add_number(OlWords *words, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    ol_add_words(words, OL_WORDS(text));
}

static OlJavaProcess *start_robocode(const OlMatchSetup *setup, const char *home, int brains) {
    OlWords words = {0};
    ol_add_words(
        &words,
        OL_WORDS(setup->trusted ? "-DNOSECURITY=true" : "-Djava.security.manager=outlast.Guard",
                 "-Djava.awt.headless=true",
                 "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
                 setup->consoles ? "-Doutlast.console=true" : "-Doutlast.console=false"));
    // One core, and robots that make much short-lived garbage.
    ol_add_words(&words, OL_WORDS("-XX:+UseSerialGC", "-Xmn400m", "-Xms768m", "-Xmx2g",
                                  "-XX:+UseTransparentHugePages"));
    // The compiler shares that core, and less inlining saves it more than it costs the robots.
    ol_add_words(&words, OL_WORDS("-XX:MaxInlineLevel=6", "-XX:FreqInlineSize=120",
                                  "-XX:InlineSmallCode=1000"));
    ol_add_words(&words, OL_WORDS("outlast.Host", home));
    add_number(&words, setup->width);
    add_number(&words, setup->height);
    add_number(&words, setup->rounds);
    OlConfinement *confinement = setup->trusted ? NULL : ol_confinement_create();
    for (int i = 0; i < setup->side_count; i++) {
        ol_add_words(&words, OL_WORDS(setup->sides[i].source));
        add_number(&words, setup->sides[i].robot_count);
        if (confinement) {
            ol_let_read(confinement, setup->sides[i].source);
        }
    }
    mkdir(home, S_IRWXU);
    if (confinement) {
        ol_let_write(confinement, home);
    }
    OlJavaProcess *java = ol_java_start(
        &(OlJavaCommand){setup->adapter_jar, words.items, setup->java_log, brains, confinement});
    ol_confinement_destroy(confinement);
    ol_free_words(&words);
    return java;
}

static void end_match(Match *match, OlMatchEnd end, const char *problem) {
    match->over = true;
    match->result.end = end;
    ol_fail(&match->result.problem, "%s", problem);
}

// False if the message is malformed.
static bool receive_text(Match *match, OlClassicMessage message) {
    const OlMatchSetup *setup = match->setup;
    const int count = message.kind == OL_CLASSIC_REFUSAL ? setup->side_count
                                                         : match->builder.game.participant_count;
    double number = 0;
    struct {
        double kind, round;
    } fault = {0};
    if (!ol_classic_take(&message, &number, sizeof number) || !(number >= 0 && number < count) ||
        (message.kind == OL_CLASSIC_FAULT && !ol_classic_take(&message, &fault, sizeof fault)) ||
        !(fault.kind >= 0 && fault.kind < OL_FAULT_KINDS)) {
        return false;
    }
    const int index = (int)number;
    OlError cause;
    ol_fail(&cause, "%.*s", (int)message.size, message.data);
    if (message.kind == OL_CLASSIC_REFUSAL) {
        match->result.side = index;
        end_match(match, OL_MATCH_REFUSED, cause.text);
    } else if (message.kind == OL_CLASSIC_FAULT && setup->robot_failed) {
        setup->robot_failed(setup->context, index, (OlFaultKind)fault.kind, (int)fault.round,
                            cause.text);
    } else if (message.kind == OL_CLASSIC_CONSOLE && setup->consoles) {
        const OlSnapshot *last = ol_record_builder_last(&match->builder);
        ol_log_add_console(setup->consoles[index], last->round, last->turn, message.data,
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
        const int id = match->builder.named - 1;
        match->setup->label(match->setup->context, match->side_of[id],
                            &match->builder.participants[id]);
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

static void line_up(Match *match) {
    const OlMatchSetup *setup = match->setup;
    OlGameRecord *game = &match->builder.game;
    *game = (OlGameRecord){.rules = ol_classic_rules(setup->width, setup->height),
                           .rounds = setup->rounds,
                           .turn_timeout_us = setup->turn_timeout_us,
                           .participants = match->builder.participants};
    snprintf(game->game_type, OL_NAME_BYTES, "%s", setup->game_type);
    for (int side = 0; side < setup->side_count; side++) {
        const int size = setup->sides[side].robot_count;
        for (int i = 0; i < size; i++) {
            const int id = game->participant_count++;
            assert(id < OL_MAX_BOTS);
            match->side_of[id] = side;
            match->builder.participants[id] = (OlParticipant){
                .id = id, .team_id = size > 1 ? side : OL_NO_TEAM, .skips_visible = true};
        }
    }
}

OlMatchResult ol_match_fight(const OlMatchSetup *setup) {
    Match *match = ol_array(1, sizeof *match);
    match->setup = setup;
    match->builder.sink = setup->sink;
    line_up(match);

    const char *home = ol_scratch_path("robocode");
    pid_t brains = 0;
    const int socket = start_brains(match, &brains);
    OlJavaProcess *java = start_robocode(setup, home, socket);
    close(socket);
    follow(match, java);
    ol_java_stop(java);
    const int crash = stop_brains(brains);
    ol_stop_children(); // a confined process ends a moment after bubblewrap
    ol_remove_tree(home);

    OlMatchResult result = match->result;
    if (crash && result.end == OL_MATCH_BROKEN) {
        ol_fail(&result.problem, "the brain crashed (%s)", strsignal(crash));
    }
    free(match);
    return result;
}
