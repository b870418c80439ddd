#include "page.h"

#include "arena/system/memory.h"
#include "arena/viewer/html.h"
#include "arena/viewer/replay.h"
#include "picture.h"

#include <stdlib.h>

struct OlPage {
    OlPageSetup setup;
    // The standings come last in a recording, so the replay and the picture wait in memory.
    FILE *stream;
    char *text;
    size_t size;
    OlReplay *replay;
    int round_count, last_round;
    long picture_start, picture_end; // in the text
    char left_out[256];
};

OlPage *ol_page_create(OlPageSetup setup) {
    OlPage *page = ol_array(1, sizeof *page);
    page->setup = setup;
    page->stream = ol_must(open_memstream(&page->text, &page->size));
    page->replay = ol_replay_create(page->stream);
    return page;
}

void ol_page_destroy(OlPage *page) {
    ol_replay_destroy(page->replay);
    fclose(page->stream);
    free(page->text);
    free(page);
}

int ol_page_finish(OlPage *page) {
    if (ol_replay_summary(page->replay)->round) {
        if (page->setup.svg) {
            page->picture_start = ftell(page->stream);
            ol_draw_round(page->stream, ol_replay_summary(page->replay));
            page->picture_end = ftell(page->stream);
        }
        page->round_count++;
        ol_replay_end_round(page->replay);
    }
    fflush(page->stream);
    return page->round_count;
}

int ol_page_last_round(const OlPage *page) { return page->last_round; }

const char *ol_page_left_out(const OlPage *page) { return page->left_out; }

static void game_started(void *context, const OlGameRecord *game) {
    OlPage *page = context;
    ol_page_finish(page);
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
    if (page->left_out[0] || (only_round && (turn->round != only_round || page->round_count))) {
        return;
    }
    if (page->setup.svg || ftell(page->stream) < page->setup.most_bytes) {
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

static void game_ended(void *context, const OlResults *results) {
    OlPage *page = context;
    ol_page_finish(page);
    if (!page->left_out[0]) {
        ol_replay_sink(page->replay).game_ended(page->replay, results);
    }
}

OlRecordSink ol_page_sink(OlPage *page) {
    return (OlRecordSink){page, game_started, turn_played, round_ended, game_ended};
}

void ol_page_write(const OlPage *page, const char *title, bool damaged,
                   const OlRecordedGames *games, FILE *out) {
    if (page->setup.svg) {
        fwrite(page->text + page->picture_start, 1,
               (size_t)(page->picture_end - page->picture_start), out);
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
    if (page->setup.only_round) {
        fprintf(out,
                "<p class=\"note\">The player has only round %d. The final standings cover every "
                "round.</p>\n",
                page->setup.only_round);
    }
    ol_html_player(out, page->text);
    ol_games_write_html(games, out);
    ol_html_close(out);
}
