#include "page.h"

#include "arena/system/memory.h"
#include "arena/viewer/html.h"
#include "arena/viewer/replay.h"
#include "picture.h"

#include <stdlib.h>

// The standings come last in a recording but not on the page, so the rest waits in memory.
typedef struct Buffer {
    FILE *stream;
    char *text;
    size_t size;
} Buffer;

struct OlPage {
    OlPageSetup setup;
    Buffer messages, pictures;
    OlReplay *replay;
    int game_count, picture_count, last_round;
    char left_out[256];
};

static void open_buffer(Buffer *buffer) {
    buffer->stream = ol_must(open_memstream(&buffer->text, &buffer->size));
}

static void free_buffer(Buffer *buffer) {
    fclose(buffer->stream);
    free(buffer->text);
}

OlPage *ol_page_create(OlPageSetup setup) {
    OlPage *page = ol_array(1, sizeof *page);
    page->setup = setup;
    open_buffer(&page->messages);
    open_buffer(&page->pictures);
    page->replay = ol_replay_create(page->messages.stream);
    return page;
}

void ol_page_destroy(OlPage *page) {
    ol_replay_destroy(page->replay);
    free_buffer(&page->messages);
    free_buffer(&page->pictures);
    free(page);
}

// A closed <details> costs a browser no layout.
static void add_picture(OlPage *page, const OlRoundSummary *summary) {
    FILE *out = page->pictures.stream;
    if (!page->setup.svg) {
        fputs("<details class=\"picture\"><summary>", out);
        if (page->game_count > 1) {
            fprintf(out, "Game %d: ", page->game_count);
        }
        fprintf(out, "Round %d</summary>\n", summary->round);
    }
    ol_draw_round(out, summary, ++page->picture_count);
    fputs(page->setup.svg ? "" : "</details>\n", out);
}

int ol_page_finish(OlPage *page) {
    if (ol_replay_summary(page->replay)->round) {
        add_picture(page, ol_replay_summary(page->replay));
        ol_replay_end_round(page->replay);
    }
    fflush(page->messages.stream);
    fflush(page->pictures.stream);
    return page->picture_count;
}

int ol_page_last_round(const OlPage *page) { return page->last_round; }

const char *ol_page_left_out(const OlPage *page) { return page->left_out; }

static void game_started(void *context, const OlGameRecord *game) {
    OlPage *page = context;
    ol_page_finish(page);
    page->game_count++;
    if (!page->left_out[0]) {
        ol_replay_sink(page->replay).game_started(page->replay, game);
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    OlPage *page = context;
    const int only_round = page->setup.only_round;
    if (turn->round != ol_replay_summary(page->replay)->round) {
        ol_page_finish(page);
    }
    page->last_round = turn->round;
    if (page->left_out[0] || (only_round && (turn->round != only_round || page->picture_count))) {
        return;
    }
    const long bytes = ftell(page->messages.stream) + ftell(page->pictures.stream);
    if (page->setup.svg || bytes < page->setup.most_bytes) {
        ol_replay_sink(page->replay).turn_played(page->replay, turn);
    } else {
        snprintf(page->left_out, sizeof page->left_out,
                 "The page is full, so it ends before turn %d of round %d. The standings cover "
                 "every round, and --round N makes a page of any one.",
                 turn->turn, turn->round);
    }
}

static void round_ended(void *context, const OlResults *results) {
    OlPage *page = context;
    ol_page_finish(page);
    if (!page->left_out[0]) {
        ol_replay_sink(page->replay).round_ended(page->replay, results);
    }
}

OlRecordSink ol_page_sink(OlPage *page) {
    return (OlRecordSink){page, game_started, turn_played, round_ended, round_ended};
}

void ol_page_write(const OlPage *page, const char *title, bool damaged,
                   const OlRecordedGames *games, FILE *out) {
    if (page->setup.svg) {
        fputs(page->pictures.text, out);
        return;
    }
    ol_html_open(out, title);
    if (damaged) {
        fputs("<p class=\"note\">The recording is cut short or damaged, and is shown as far as it "
              "goes.</p>\n",
              out);
    }
    if (page->left_out[0]) {
        fprintf(out, "<p class=\"note\">%s</p>\n", page->left_out);
    }
    ol_html_player(out, page->messages.text);
    ol_games_write_html(games, out);
    fprintf(out, "<section class=\"card\"><h2>Each round as a picture</h2>\n%s</section>\n",
            page->pictures.text);
    ol_html_close(out);
}
