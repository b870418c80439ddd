#include "page.h"

#include "arena/common/memory.h"
#include "markup.h"
#include "picture.h"

#include <stdlib.h>

struct OlPage {
    int only_round, last_round;
    OlStory story;
    // The standings come first on the page but last in the recording, so pictures wait in memory.
    FILE *pictures;
    char *text;
    size_t size;
    int picture_count;
};

OlPage *ol_page_create(int only_round) {
    OlPage *page = ol_array(1, sizeof *page);
    page->only_round = only_round;
    page->pictures = ol_must(open_memstream(&page->text, &page->size));
    return page;
}

void ol_page_destroy(OlPage *page) {
    ol_story_clear(&page->story);
    fclose(page->pictures);
    free(page->text);
    free(page);
}

int ol_page_finish(OlPage *page) {
    if (page->story.round) {
        ol_draw_round(page->pictures, &page->story, ++page->picture_count);
        ol_story_clear(&page->story);
    }
    fflush(page->pictures);
    return page->picture_count;
}

int ol_page_last_round(const OlPage *page) { return page->last_round; }

static void game_started(void *context, const OlGameRecord *game) {
    OlPage *page = context;
    ol_page_finish(page);
    ol_roster_fill(&page->story.roster, game);
    page->story.rules = game->rules;
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    OlPage *page = context;
    if (turn->round != page->story.round) {
        ol_page_finish(page);
    }
    page->last_round = turn->round;
    if (!page->only_round || (turn->round == page->only_round && page->picture_count == 0)) {
        ol_story_add_turn(&page->story, turn);
    }
}

OlRecordSink ol_page_sink(OlPage *page) {
    return (OlRecordSink){page, game_started, turn_played, NULL, NULL};
}

void ol_page_write_svg(const OlPage *page, FILE *out) { fputs(page->text, out); }

static void write_standings(const OlStats *stats, FILE *out) {
    char *table = NULL;
    size_t size = 0;
    FILE *memory = ol_must(open_memstream(&table, &size));
    ol_stats_print(stats, memory);
    fclose(memory);
    fputs("<pre>", out);
    ol_write_text(out, ol_must(table), OL_WHOLE_TEXT);
    fputs("</pre>\n", out);
    free(table);
}

void ol_page_write_html(const OlPage *page, const char *title, const OlStats *stats, FILE *out) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
          "<style>body{max-width:1100px;margin:auto;font-family:sans-serif;color:#20242a}"
          "h1,p,pre{margin:20px}h1{font-size:22px}pre{overflow-x:auto}"
          "body>svg{max-width:100%;height:auto;border-top:1px solid #c5cad3}</style>\n<title>",
          out);
    ol_write_text(out, title, OL_WHOLE_TEXT);
    fputs("</title></head><body>\n<h1>", out);
    ol_write_text(out, title, OL_WHOLE_TEXT);
    fputs("</h1>\n", out);
    if (ol_stats_battle_count(stats) > 0) {
        write_standings(stats, out);
    } else {
        fputs("<p>The game did not finish, so there are no standings.</p>\n", out);
    }
    fprintf(out, "%s</body></html>\n", page->text);
}
