#include "watch.h"

#include "arena/system/hub.h"
#include "arena/system/memory.h"
#include "breakdown.h"
#include "html.h"
#include "replay.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNLIMITED_TPS = -1,
    MOST_TPS = 999,
    MOST_QUEUED_STEPS = 10,
    LONGEST_REQUEST = 1024, // bytes
    BATCH_BYTES = 256 << 10,
    BATCH_US = 15 * 1000,           // the least between two, about a screen's frame
    UNWATCHED_US = 5 * 1000 * 1000, // without a tab, after which the battle runs at full speed
    LONGEST_STEP_US = 500 * 1000,
    FLUSH_US = 3 * 1000 * 1000,
};

typedef struct Pace {
    int tps;
    bool paused;
} Pace;

typedef struct Tab {
    struct Tab *next;
    OlWatch *watch;
    OlPeer *peer;
    size_t sent; // of the history
    int64_t sent_us;
    bool busy;     // it has not asked for the next batch
    int chosen;    // a bot's index, or -1
    char *drawing; // that bot's newest, or NULL
    bool knows_pace, knows_chosen;
} Tab;

struct OlWatch {
    OlHub *hub;
    char *page;
    Tab *tabs;
    int64_t unwatched_since_us;

    // All messages so far. Each tab takes them as fast as it can, from the first.
    OlReplay *replay;
    FILE *stream;
    char *history;
    size_t history_size;

    bool playing;
    Pace asked, told; // by the tabs; to the server
    bool drawing_told[OL_MAX_BOTS];
    int steps; // asked for, and not yet told
    bool stepping;
    int step_us;          // the time that bots get to answer before a step
    int64_t last_news_us; // the last turn, or the pause
};

// `asker` is not told, since the news could undo a later request of its own.
static void set_pace(OlWatch *watch, Pace pace, const Tab *asker) {
    watch->asked = pace;
    watch->steps = pace.paused ? watch->steps : 0;
    for (Tab *tab = watch->tabs; tab; tab = tab->next) {
        tab->knows_pace &= tab == asker;
    }
}

static void set_drawing(Tab *tab, const char *drawing) {
    free(tab->drawing);
    tab->drawing = drawing ? ol_must(strdup(drawing)) : NULL;
    tab->knows_chosen = false;
}

static void *accepted(void *context, OlPeer *peer) {
    OlWatch *watch = context;
    Tab *tab = ol_array(1, sizeof *tab);
    *tab = (Tab){.next = watch->tabs, .watch = watch, .peer = peer, .chosen = -1};
    return watch->tabs = tab;
}

static void received(void *party, const char *text, size_t length) {
    Tab *tab = party;
    OlWatch *watch = tab->watch;
    OlJsonReader json = {0};
    cJSON *request = ol_json_parse(text, length, NULL);
    const char *type = ol_json_type(request);
    if (strcmp(type, "more") == 0) {
        tab->busy = false;
    } else if (strcmp(type, "pace") == 0) {
        const Pace pace = {ol_json_int(&json, request, "tps", 1, MOST_TPS),
                           ol_json_flag(&json, request, "paused")};
        set_pace(watch, json.failed ? watch->asked : pace, tab);
    } else if (strcmp(type, "step") == 0) {
        watch->steps += watch->asked.paused && watch->steps < MOST_QUEUED_STEPS;
    } else if (strcmp(type, "choose") == 0) {
        tab->chosen = ol_json_int(&json, request, "bot", -1, OL_MAX_BOTS - 1);
        set_drawing(tab, NULL);
    }
    cJSON_Delete(request);
}

static void closed(void *party, int code) {
    (void)code;
    Tab *tab = party;
    Tab **link = &tab->watch->tabs;
    while (*link != tab) {
        link = &(*link)->next;
    }
    *link = tab->next;
    tab->watch->unwatched_since_us = ol_hub_now_us();
    free(tab->drawing);
    free(tab);
}

OlWatch *ol_watch_create(int listener) {
    OlWatch *watch = ol_array(1, sizeof *watch);
    size_t page_size = 0;
    FILE *page = ol_must(open_memstream(&watch->page, &page_size));
    ol_html_open(page, "Live battle");
    ol_html_player(page, NULL);
    ol_html_close(page);
    fclose(page);
    watch->stream = ol_must(open_memstream(&watch->history, &watch->history_size));
    watch->replay = ol_replay_create(watch->stream);
    watch->asked = watch->told = (Pace){.tps = OL_WATCH_TPS};
    watch->unwatched_since_us = ol_hub_now_us();
    watch->hub =
        ol_hub_create((OlHubSetup){watch, accepted, received, closed, LONGEST_REQUEST, false});
    ol_hub_set_page(watch->hub, ol_must(watch->page));
    ol_hub_serve(watch->hub, fcntl(listener, F_DUPFD_CLOEXEC, 0));
    return watch;
}

static void write_message(FILE *out, cJSON *message) {
    char *text = ol_must(ol_json_finish(message));
    fprintf(out, "%s\n", text);
    free(text);
}

// What stays out of the history, since only the newest of it matters.
static void write_present(FILE *out, Tab *tab) {
    const OlWatch *watch = tab->watch;
    const OlRoundSummary *summary = ol_replay_summary(watch->replay);
    if (!tab->knows_chosen && summary->round && tab->chosen >= 0 &&
        tab->chosen < summary->roster.bot_count) {
        cJSON *message = ol_json_message("chosen");
        cJSON_AddNumberToObject(message, "bot", tab->chosen);
        cJSON_AddItemToObject(message, "breakdown", ol_breakdown(summary, tab->chosen));
        cJSON_AddStringToObject(message, "drawing", tab->drawing ? tab->drawing : "");
        write_message(out, message);
    }
    if (!tab->knows_pace) {
        cJSON *message = ol_json_message("pace");
        cJSON_AddNumberToObject(message, "tps", watch->asked.tps);
        cJSON_AddBoolToObject(message, "paused", watch->asked.paused);
        write_message(out, message);
    }
    tab->knows_chosen = tab->knows_pace = true;
}

static bool knows_all(const Tab *tab) {
    return tab->sent == tab->watch->history_size && tab->knows_pace && tab->knows_chosen;
}

// The next whole lines of the history, and after the last of them the present.
static void send_batch(Tab *tab) {
    const OlWatch *watch = tab->watch;
    const char *start = watch->history + tab->sent;
    const size_t left = watch->history_size - tab->sent;
    const size_t length =
        left > BATCH_BYTES ? BATCH_BYTES + strcspn(start + BATCH_BYTES, "\n") + 1 : left;
    char *batch = NULL;
    size_t size = 0;
    FILE *out = ol_must(open_memstream(&batch, &size));
    fwrite(start, 1, length, out);
    if (length == left) {
        write_present(out, tab);
    }
    fclose(out);
    ol_peer_send(tab->peer, ol_must(batch));
    free(batch);
    tab->sent += length;
    tab->busy = true;
    tab->sent_us = ol_hub_now_us();
}

// A browser queues messages without limit, so a tab asks for each batch. A slow one then gets
// fewer and longer batches, and stays at the newest turn.
static void serve_tabs(OlWatch *watch) {
    fflush(watch->stream);
    for (Tab *tab = watch->tabs; tab; tab = tab->next) {
        if (!tab->busy && !knows_all(tab) && ol_peer_backlog(tab->peer) == 0 &&
            ol_hub_now_us() >= tab->sent_us + BATCH_US) {
            send_batch(tab);
        }
    }
    ol_hub_wait(watch->hub, 0);
}

// Without waiting to be asked, since a tab in the background may ask seldom.
static void send_the_rest(OlWatch *watch) {
    ol_replay_end_round(watch->replay);
    fflush(watch->stream);
    const int64_t deadline_us = ol_hub_now_us() + FLUSH_US;
    while (watch->tabs && ol_hub_now_us() < deadline_us) {
        for (Tab *tab = watch->tabs; tab; tab = tab->next) {
            if (knows_all(tab)) {
                ol_peer_close(tab->peer, OL_CLOSE_NORMAL, "");
            } else if (ol_peer_backlog(tab->peer) < BATCH_BYTES) {
                send_batch(tab);
            }
        }
        ol_hub_wait(watch->hub, ol_hub_now_us() + OL_WATCH_POLL_US);
    }
}

void ol_watch_destroy(OlWatch *watch) {
    if (watch) {
        send_the_rest(watch);
        ol_hub_destroy(watch->hub);
        ol_replay_destroy(watch->replay);
        fclose(watch->stream);
        free(watch->history);
        free(watch->page);
        free(watch);
    }
}

bool ol_watch_wait_for_tab(OlWatch *watch, bool (*interrupted)(void)) {
    while (!watch->tabs && !interrupted()) {
        ol_hub_wait(watch->hub, ol_hub_now_us() + 10 * OL_WATCH_POLL_US);
    }
    return watch->tabs != NULL;
}

static void game_started(void *context, const OlGameRecord *game) {
    OlWatch *watch = context;
    ol_replay_sink(watch->replay).game_started(watch->replay, game);
    watch->playing = true;
    watch->step_us =
        game->turn_timeout_us < LONGEST_STEP_US ? game->turn_timeout_us : LONGEST_STEP_US;
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    OlWatch *watch = context;
    const OlRoundSummary *summary = ol_replay_summary(watch->replay);
    if (!summary->round && ftell(watch->stream) > OL_REPLAY_MOST_BYTES) {
        rewind(watch->stream);
        ol_replay_repeat_game(watch->replay);
        for (Tab *tab = watch->tabs; tab; tab = tab->next) {
            tab->sent = 0;
        }
    }
    ol_replay_sink(watch->replay).turn_played(watch->replay, turn);
    watch->last_news_us = ol_hub_now_us();
    watch->stepping = false;
    for (Tab *tab = watch->tabs; tab; tab = tab->next) {
        const char *drawing = NULL;
        for (int i = 0; turn->displays && tab->chosen >= 0 && i < turn->bot_count; i++) {
            if (ol_roster_find_bot(&summary->roster, turn->bots[i].id) == tab->chosen) {
                drawing = turn->displays[i].drawing;
            }
        }
        set_drawing(tab, drawing);
    }
}

static void round_ended(void *context, const OlResults *results) {
    const OlWatch *watch = context;
    ol_replay_sink(watch->replay).round_ended(watch->replay, results);
}

static void game_ended(void *context, const OlResults *results) {
    OlWatch *watch = context;
    ol_replay_sink(watch->replay).game_ended(watch->replay, results);
    watch->playing = false;
}

OlRecordSink ol_watch_sink(OlWatch *watch) {
    return (OlRecordSink){watch, game_started, turn_played, round_ended, game_ended};
}

static cJSON *pace_message(OlWatch *watch) {
    Pace pace = watch->asked;
    if (!watch->tabs && ol_hub_now_us() - watch->unwatched_since_us > UNWATCHED_US) {
        set_pace(watch, (Pace){.tps = pace.tps}, NULL);
        pace = (Pace){.tps = UNLIMITED_TPS};
    }
    if (pace.paused != watch->told.paused) {
        watch->told.paused = pace.paused;
        watch->last_news_us = ol_hub_now_us();
        return ol_json_message(pace.paused ? "PauseGame" : "ResumeGame");
    }
    if (pace.tps != watch->told.tps) {
        watch->told.tps = pace.tps;
        cJSON *message = ol_json_message("ChangeTps");
        cJSON_AddNumberToObject(message, "tps", pace.tps);
        return message;
    }
    // A server plays a step at once, so one that came too soon would make bots skip a turn.
    if (watch->steps > 0 && !watch->stepping &&
        ol_hub_now_us() >= watch->last_news_us + watch->step_us) {
        watch->steps--;
        watch->stepping = true;
        return ol_json_message("NextTurn");
    }
    return NULL;
}

// A bot draws only while some tab has chosen it.
static cJSON *drawing_message(OlWatch *watch) {
    const OlRoster *roster = &ol_replay_summary(watch->replay)->roster;
    for (int bot = 0; bot < roster->bot_count; bot++) {
        bool wanted = false;
        for (const Tab *tab = watch->tabs; tab; tab = tab->next) {
            wanted |= tab->chosen == bot;
        }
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
    serve_tabs(watch);
    if (!watch->playing) {
        return NULL;
    }
    cJSON *message = drawing_message(watch);
    return message ? message : pace_message(watch);
}

bool ol_watch_paused(const OlWatch *watch) { return watch->playing && watch->told.paused; }
