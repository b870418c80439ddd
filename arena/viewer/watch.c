#include "watch.h"

#include "arena/system/arguments.h"
#include "arena/system/hub.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "breakdown.h"
#include "broadcast.h"
#include "html.h"
#include "replay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    UNLIMITED_TPS = -1,
    SECOND_US = 1000 * 1000,
    LONGEST_STEP_US = SECOND_US / 2,
    READING_US = 5 * SECOND_US, // for a battle's result, before the next begins
    LOOK_EVERY_MS = 2,
};

struct OlWatch {
    OlTabRequests *requests;
    FILE *out; // to the broadcast
    OlReplay *replay;

    bool steered, playing;
    int tps_told; // to the server, like the next three
    bool pause_told, stepping;
    bool drawing_told[OL_MAX_BOTS];
    bool chosen_told[OL_MAX_BOTS]; // to the broadcast
    int step_us;                   // the time that bots get to answer before a step
    int64_t last_news_us;          // the last turn, or the pause
};

static _Noreturn void broadcast(int listener, OlHttpPage page, int run, OlTabRequests *requests) {
    char *html = NULL;
    size_t size = 0;
    FILE *out = ol_must(open_memstream(&html, &size));
    ol_html_open(out, "Live battle");
    ol_html_player(out, NULL);
    ol_html_close(out);
    fclose(out);
    page.html = ol_must(html);
    ol_broadcast(listener, page, run, requests);
    _exit(EXIT_SUCCESS); // the exit handlers are the run's
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && value[0];
}

OlWatch *ol_watch_open(void) {
    OlHttpPage page = {.invites_owner =
                           is_set("BROWSER") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")};
    const int listener = ol_listen(OL_LOOPBACK, 0);
    OlTabRequests *requests =
        mmap(NULL, sizeof *requests, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    if (listener < 0 || requests == MAP_FAILED || !ol_http_make_token(&page) ||
        socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        ol_die(EXIT_FAILURE, "cannot serve --watch: %s", strerror(errno));
    }
    requests->tps = OL_WATCH_TPS;
    char address[64];
    snprintf(address, sizeof address, "http://" OL_LOOPBACK ":%d/", ol_own_address(listener).port);
    if (ol_fork_detached()) {
        close(ends[0]);
        broadcast(listener, page, ends[1], requests);
    }
    close(listener);
    close(ends[1]);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fprintf(stderr, "Watch at %s%s (the battle waits for it)\n", address, page.token);
    // Every user can read a command line, so the browser gets no token. $BROWSER is unquoted, since
    // it may have arguments of its own.
    if (page.invites_owner) {
        const char *command = "exec ${BROWSER:-xdg-open} \"$0\"";
        ol_spawn_detached((const char *const[]){"sh", "-c", command, address, NULL});
    }
    OlWatch *watch = ol_array(1, sizeof *watch);
    *watch = (OlWatch){requests, .out = ol_must(fdopen(ends[0], "w"))};
    watch->replay = ol_replay_create(watch->out);
    return watch;
}

// Deletes the message.
static void say(const OlWatch *watch, cJSON *message) {
    fputs(OL_BROADCAST_FRESH_LINE, watch->out);
    ol_replay_say(watch->replay, message);
    fflush(watch->out);
}

void ol_watch_close(OlWatch *watch, const OlStats *totals) {
    if (!watch) {
        return;
    }
    cJSON *message = ol_json_message("end");
    cJSON_AddBoolToObject(message, "interrupted", ol_stop_signal());
    if (totals && ol_stats_battle_count(totals) > 0) {
        cJSON_AddItemToObject(message, "totals", ol_stats_to_json(totals));
    }
    say(watch, message);
    shutdown(fileno(watch->out), SHUT_WR);
    recv(fileno(watch->out), &(char){0}, 1, 0); // until the broadcast has ended
    fclose(watch->out);
    ol_replay_destroy(watch->replay);
    munmap(watch->requests, sizeof *watch->requests);
    free(watch);
}

void ol_watch_begin_battle(OlWatch *watch, int number, int count) {
    if (!watch) {
        return;
    }
    const OlTabRequests *requests = watch->requests;
    const int64_t read_us = number > 1 ? ol_hub_now_us() + READING_US : 0;
    while ((!requests->has_come || (requests->is_there && ol_hub_now_us() < read_us)) &&
           !ol_stop_signal()) {
        poll(NULL, 0, OL_WATCH_POLL_US / 1000);
    }
    cJSON *message = ol_json_message("battle");
    cJSON_AddNumberToObject(message, "number", number);
    cJSON_AddNumberToObject(message, "count", count);
    say(watch, message);
}

void ol_watch_end_battle(OlWatch *watch) {
    if (watch) {
        ol_replay_end_round(watch->replay);
        fflush(watch->out);
        watch->playing = false;
    }
}

void ol_watch_fail_battle(OlWatch *watch, const char *cause) {
    if (watch) {
        cJSON *message = ol_json_message("failure");
        cJSON_AddStringToObject(message, "cause", cause);
        say(watch, message);
    }
}

void ol_watch_mark(OlWatch *watch, const OlFault *fault) {
    if (watch && watch->playing) {
        cJSON *message = ol_json_message("fault");
        cJSON_AddNumberToObject(message, "id", fault->bot_id);
        cJSON_AddStringToObject(message, "kind", ol_fault_name(fault->kind));
        cJSON_AddStringToObject(message, "cause", fault->cause);
        say(watch, message);
    }
}

// Of each bot that a tab has chosen: after a turn all, and between turns those that are new.
static void tell_chosen(OlWatch *watch, const OlTurnRecord *turn) {
    const OlRoundSummary *summary = ol_replay_summary(watch->replay);
    for (int bot = 0; summary->round && bot < summary->roster.bot_count; bot++) {
        const bool wanted = watch->requests->choosers[bot] > 0;
        if (wanted && (turn || !watch->chosen_told[bot])) {
            const char *drawing = NULL;
            for (int i = 0; turn && turn->displays && i < turn->bot_count; i++) {
                const bool its = turn->bots[i].id == summary->roster.bot_ids[bot];
                drawing = its ? turn->displays[i].drawing : drawing;
            }
            cJSON *message = ol_json_message("chosen");
            cJSON_AddNumberToObject(message, "bot", bot);
            cJSON_AddItemToObject(message, "breakdown", ol_breakdown(summary, bot));
            cJSON_AddStringToObject(message, "drawing", drawing ? drawing : "");
            say(watch, message);
        }
        watch->chosen_told[bot] = wanted;
    }
}

static void game_started(void *context, const OlGameRecord *game) {
    OlWatch *watch = context;
    ol_replay_sink(watch->replay).game_started(watch->replay, game);
    fflush(watch->out);
    *watch = (OlWatch){watch->requests,
                       watch->out,
                       watch->replay,
                       watch->steered,
                       .playing = true,
                       .tps_told = OL_WATCH_TPS,
                       .step_us = game->turn_timeout_us < LONGEST_STEP_US ? game->turn_timeout_us
                                                                          : LONGEST_STEP_US};
}

// The broadcast may clear the count at any moment.
static bool take_step(OlTabRequests *requests) {
    int steps = requests->steps;
    return steps > 0 && atomic_compare_exchange_strong(&requests->steps, &steps, steps - 1);
}

// Where no server keeps the pace. Turns that come too late are not made up for.
static void wait_for_next_turn(OlWatch *watch) {
    OlTabRequests *requests = watch->requests;
    while (requests->is_there && !ol_stop_signal() && !take_step(requests)) {
        const int64_t now_us = ol_hub_now_us(), turn_us = SECOND_US / requests->tps;
        if (!requests->paused && now_us >= watch->last_news_us + turn_us) {
            const bool late = now_us > watch->last_news_us + turn_us + OL_WATCH_POLL_US;
            watch->last_news_us = late ? now_us : watch->last_news_us + turn_us;
            return;
        }
        tell_chosen(watch, NULL);
        poll(NULL, 0, LOOK_EVERY_MS);
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    OlWatch *watch = context;
    ol_replay_sink(watch->replay).turn_played(watch->replay, turn);
    tell_chosen(watch, turn);
    fflush(watch->out);
    if (watch->steered) {
        watch->last_news_us = ol_hub_now_us();
        watch->stepping = false;
    } else {
        wait_for_next_turn(watch);
    }
}

static void round_ended(void *context, const OlResults *results) {
    const OlWatch *watch = context;
    ol_replay_sink(watch->replay).round_ended(watch->replay, results);
    fflush(watch->out);
}

static void game_ended(void *context, const OlResults *results) {
    OlWatch *watch = context;
    ol_replay_sink(watch->replay).game_ended(watch->replay, results);
    ol_watch_end_battle(watch);
}

OlRecordSink ol_watch_sink(OlWatch *watch, bool steered) {
    if (!watch) {
        return (OlRecordSink){0};
    }
    watch->steered = steered;
    return (OlRecordSink){watch, game_started, turn_played, round_ended, game_ended};
}

static cJSON *pace_message(OlWatch *watch) {
    OlTabRequests *requests = watch->requests;
    const int tps = requests->is_there ? requests->tps : UNLIMITED_TPS;
    if (requests->paused != watch->pause_told) {
        watch->pause_told = !watch->pause_told;
        watch->stepping = false;
        watch->last_news_us = ol_hub_now_us();
        return ol_json_message(watch->pause_told ? "PauseGame" : "ResumeGame");
    }
    if (tps != watch->tps_told) {
        watch->tps_told = tps;
        cJSON *message = ol_json_message("ChangeTps");
        cJSON_AddNumberToObject(message, "tps", tps);
        return message;
    }
    // A server plays a step at once, so one that came too soon would make bots skip a turn.
    if (watch->pause_told && !watch->stepping &&
        ol_hub_now_us() >= watch->last_news_us + watch->step_us && take_step(requests)) {
        watch->stepping = true;
        return ol_json_message("NextTurn");
    }
    return NULL;
}

// A bot draws only while some tab has chosen it.
static cJSON *drawing_message(OlWatch *watch) {
    const OlRoster *roster = &ol_replay_summary(watch->replay)->roster;
    for (int bot = 0; bot < roster->bot_count; bot++) {
        const bool wanted = watch->requests->choosers[bot] > 0;
        if (wanted != watch->drawing_told[bot]) {
            watch->drawing_told[bot] = wanted;
            cJSON *message = ol_json_message("BotPolicyUpdate");
            cJSON_AddNumberToObject(message, "botId", roster->bot_ids[bot]);
            cJSON_AddBoolToObject(message, "debuggingEnabled", wanted);
            return message;
        }
    }
    return NULL;
}

cJSON *ol_watch_poll(OlWatch *watch) {
    if (!watch || !watch->playing) {
        return NULL;
    }
    tell_chosen(watch, NULL);
    cJSON *message = drawing_message(watch);
    return message ? message : pace_message(watch);
}

bool ol_watch_paused(const OlWatch *watch) { return watch && watch->playing && watch->pause_told; }
