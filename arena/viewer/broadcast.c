#include "broadcast.h"

#include "arena/system/hub.h"
#include "arena/system/memory.h"
#include "replay.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    MOST_TPS = 999,
    MOST_QUEUED_STEPS = 300,
    LONGEST_REQUEST = 1024, // bytes
    BATCH_BYTES = 256 << 10,
    BATCH_US = 15 * 1000, // the least between two, about a screen's frame
    LOOK_EVERY_US = 5 * 1000,
    UNWATCHED_US = 5 * 1000 * 1000, // without a tab, after which the battle runs at full speed
    FLUSH_US = 3 * 1000 * 1000,
};

typedef struct Tab {
    struct Tab *next;
    struct Broadcast *broadcast;
    OlPeer *peer;
    long sent; // its place in the history; -1 until it has said what it has
    int64_t sent_us;
    bool ready; // it has asked for the next batch
    int chosen; // a bot's index, or -1
    bool knows_pace, knows_chosen;
} Tab;

typedef struct Broadcast {
    OlHttpPage page;
    OlTabRequests *requests;
    Tab *tabs;
    int64_t watched_us; // when a tab was last there
    bool over;

    // A place in the history counts bytes from the run's start, the forgotten ones too.
    char *history;
    long forgotten, length, battle_start;
    char *unfinished; // the line that is coming
    size_t unfinished_length;
    char *chosen[OL_MAX_BOTS]; // each bot's newest "chosen" message, or NULL
} Broadcast;

// `asker` is not told, since the news could undo a later request of its own.
static void set_pace(Broadcast *broadcast, int tps, bool paused, const Tab *asker) {
    broadcast->requests->tps = tps;
    broadcast->requests->paused = paused;
    if (!paused) {
        broadcast->requests->steps = 0;
    }
    for (Tab *tab = broadcast->tabs; tab; tab = tab->next) {
        tab->knows_pace &= tab == asker;
    }
}

static void choose(Tab *tab, int bot) {
    if (tab->chosen >= 0) {
        tab->broadcast->requests->choosers[tab->chosen]--;
    }
    if (bot >= 0) {
        tab->broadcast->requests->choosers[bot]++;
    }
    tab->chosen = bot;
    tab->knows_chosen = false;
}

static void *accepted(void *context, OlPeer *peer) {
    Broadcast *broadcast = context;
    Tab *tab = ol_array(1, sizeof *tab);
    *tab = (Tab){broadcast->tabs, broadcast, peer, .sent = -1, .chosen = -1};
    broadcast->page.invites_owner = false;
    broadcast->requests->is_there = broadcast->requests->has_come = true;
    return broadcast->tabs = tab;
}

static void received(void *party, const char *text, size_t length) {
    Tab *tab = party;
    OlTabRequests *requests = tab->broadcast->requests;
    OlJsonReader json = {0};
    cJSON *request = ol_json_parse(text, length, NULL);
    const char *type = ol_json_type(request);
    if (strcmp(type, "more") == 0) {
        const double end = (double)(tab->broadcast->forgotten + tab->broadcast->length);
        tab->sent =
            tab->sent < 0 ? (long)ol_json_number(&json, request, "from", 0, end) : tab->sent;
        tab->ready = true;
    } else if (strcmp(type, "pace") == 0) {
        const int tps = ol_json_int(&json, request, "tps", 1, MOST_TPS);
        const bool paused = ol_json_flag(&json, request, "paused");
        if (!json.failed) {
            set_pace(tab->broadcast, tps, paused, tab);
        }
    } else if (strcmp(type, "step") == 0 && requests->paused) {
        const int turns = ol_json_int(&json, request, "turns", 1, MOST_QUEUED_STEPS);
        requests->steps += !json.failed && requests->steps < MOST_QUEUED_STEPS ? turns : 0;
    } else if (strcmp(type, "choose") == 0) {
        const int bot = ol_json_int(&json, request, "bot", -1, OL_MAX_BOTS - 1);
        choose(tab, json.failed ? -1 : bot);
    }
    cJSON_Delete(request);
}

static void closed(void *party, int code) {
    (void)code;
    Tab *tab = party;
    Tab **link = &tab->broadcast->tabs;
    while (*link != tab) {
        link = &(*link)->next;
    }
    *link = tab->next;
    choose(tab, -1);
    free(tab);
}

// What follows the type in a message of that type, or NULL.
#define AFTER_TYPE(line, type) after(line, "{\"type\":\"" type "\"")
static const char *after(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

static void set_chosen(Broadcast *broadcast, long bot, const char *line) {
    free(broadcast->chosen[bot]);
    broadcast->chosen[bot] = line ? ol_must(strdup(line)) : NULL;
    for (Tab *tab = broadcast->tabs; tab; tab = tab->next) {
        tab->knows_chosen &= tab->chosen != bot;
    }
}

static void append(Broadcast *broadcast, const char *line, size_t length) {
    broadcast->history =
        ol_must(realloc(broadcast->history, (size_t)broadcast->length + length + 1));
    memcpy(broadcast->history + broadcast->length, line, length);
    broadcast->length += (long)length;
    broadcast->history[broadcast->length] = '\0';
}

// Keeps only what the later rounds of the battle under way need.
static void forget_rounds(Broadcast *broadcast) {
    static const char FORGET[] = "{\"type\":\"forget\"}\n";
    char *old = broadcast->history;
    const char *line = old + broadcast->battle_start;
    broadcast->forgotten += broadcast->length;
    broadcast->history = NULL;
    broadcast->length = 0;
    append(broadcast, FORGET, strlen(FORGET));
    broadcast->battle_start = broadcast->length;
    for (size_t length; *line; line += length) {
        length = strcspn(line, "\n") + 1;
        if (*line == '{' && !AFTER_TYPE(line, "round") && !AFTER_TYPE(line, "breakdowns")) {
            append(broadcast, line, length);
        }
    }
    free(old);
}

static void take_line(Broadcast *broadcast, const char *line) {
    const char *chosen = AFTER_TYPE(line, "chosen");
    if (chosen) {
        set_chosen(broadcast, strtol(chosen + strlen(",\"bot\":"), NULL, 10), line);
        return;
    }
    if (AFTER_TYPE(line, "battle")) {
        broadcast->battle_start = broadcast->length;
    } else if (AFTER_TYPE(line, "round") && broadcast->length > OL_REPLAY_MOST_BYTES) {
        forget_rounds(broadcast);
    }
    for (int bot = 0; bot < OL_MAX_BOTS && AFTER_TYPE(line, "breakdowns"); bot++) {
        set_chosen(broadcast, bot, NULL);
    }
    append(broadcast, line, strlen(line));
}

// False once nothing more is waiting.
static bool hear_run(Broadcast *broadcast, int run) {
    size_t length = broadcast->unfinished_length;
    char *text = ol_must(realloc(broadcast->unfinished, length + BATCH_BYTES + 1));
    const ssize_t got = recv(run, text + length, BATCH_BYTES, MSG_DONTWAIT);
    broadcast->over = got == 0;
    length += got > 0 ? (size_t)got : 0;
    text[length] = '\0';
    char *line = text;
    for (char *end; *(end = line + strcspn(line, "\n" OL_BROADCAST_FRESH_LINE)); line = end + 1) {
        if (*end == '\n') {
            const char next = end[1];
            end[1] = '\0';
            take_line(broadcast, line);
            end[1] = next;
        }
    }
    broadcast->unfinished_length = length - (size_t)(line - text);
    broadcast->unfinished = memmove(text, line, broadcast->unfinished_length);
    return got > 0;
}

// The next whole lines of the history, and after the last of them what stays out of it, since only
// the newest of that matters.
static void send_batch(Tab *tab) {
    const Broadcast *broadcast = tab->broadcast;
    const long from = tab->sent > broadcast->forgotten ? tab->sent - broadcast->forgotten : 0;
    const char *start = broadcast->history + from;
    const long left = broadcast->length - from;
    const long length =
        left > BATCH_BYTES ? BATCH_BYTES + (long)strcspn(start + BATCH_BYTES, "\n") + 1 : left;
    tab->sent = broadcast->forgotten + from + length;
    char *batch = NULL;
    size_t size = 0;
    FILE *out = ol_must(open_memstream(&batch, &size));
    fwrite(start, 1, (size_t)length, out);
    fprintf(out, "{\"type\":\"sent\",\"to\":%ld}\n", tab->sent);
    if (length == left) {
        if (!tab->knows_chosen && tab->chosen >= 0 && broadcast->chosen[tab->chosen]) {
            fputs(broadcast->chosen[tab->chosen], out);
        }
        if (!tab->knows_pace) {
            fprintf(out, "{\"type\":\"pace\",\"tps\":%d,\"paused\":%s}\n", broadcast->requests->tps,
                    broadcast->requests->paused ? "true" : "false");
        }
        tab->knows_chosen = tab->knows_pace = true;
    }
    fclose(out);
    ol_peer_send(tab->peer, ol_must(batch));
    free(batch);
    tab->ready = false;
    tab->sent_us = ol_hub_now_us();
}

// A browser queues messages without limit, so a tab asks for each batch. A slow one then gets
// fewer and longer batches, and stays at the newest turn. The end comes unasked, since a tab in the
// background may ask seldom.
static void serve_tab(Tab *tab) {
    const Broadcast *broadcast = tab->broadcast;
    const bool due = broadcast->over ? tab->sent >= 0 && ol_peer_backlog(tab->peer) < BATCH_BYTES
                                     : tab->ready && ol_peer_backlog(tab->peer) == 0 &&
                                           ol_hub_now_us() >= tab->sent_us + BATCH_US;
    if (tab->sent == broadcast->forgotten + broadcast->length && tab->knows_pace &&
        tab->knows_chosen) {
        if (broadcast->over) {
            ol_peer_close(tab->peer, OL_CLOSE_NORMAL, "");
        }
    } else if (due) {
        send_batch(tab);
    }
}

void ol_broadcast(int listener, OlHttpPage page, int run, OlTabRequests *requests) {
    Broadcast broadcast = {page, requests, .history = ol_array(1, 1)};
    OlHub *hub =
        ol_hub_create((OlHubSetup){&broadcast, accepted, received, closed, LONGEST_REQUEST, false});
    ol_hub_set_page(hub, &broadcast.page);
    ol_hub_serve(hub, listener);
    for (int64_t heard_us = 0;
         !broadcast.over || (broadcast.tabs && ol_hub_now_us() < heard_us + FLUSH_US);) {
        const bool busy = !broadcast.over && hear_run(&broadcast, run);
        const int64_t now_us = ol_hub_now_us();
        heard_us = broadcast.over ? heard_us : now_us;
        if (broadcast.tabs) {
            broadcast.watched_us = now_us;
        } else if (now_us > broadcast.watched_us + UNWATCHED_US) {
            requests->is_there = false;
            set_pace(&broadcast, requests->tps, false, NULL);
        }
        for (Tab *tab = broadcast.tabs; tab; tab = tab->next) {
            serve_tab(tab);
        }
        ol_hub_wait(hub, busy ? 0 : now_us + LOOK_EVERY_US);
    }
    ol_hub_destroy(hub);
    for (int bot = 0; bot < OL_MAX_BOTS; bot++) {
        free(broadcast.chosen[bot]);
    }
    free(broadcast.unfinished);
    free(broadcast.history);
}
