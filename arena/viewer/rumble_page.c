#include "rumble_page.h"

#include "arena/results/columns.h"
#include "arena/results/figures.h"
#include "arena/system/memory.h"
#include "arena/system/output.h"
#include "arena/viewer/html.h"
#include "html_table.h"
#include "links.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRED_BOTS = 200, MOST_LISTED_BATTLES = 5000 };
static const double EVEN_SHARE = 50;

typedef struct Battle {
    const cJSON *json;
    double number;
    char *link; // to its replay, or NULL
} Battle;

// Bots are known by their place in the ranking, from 0.
typedef struct Rumble {
    const OlReport *report;
    const cJSON *json, *bots;
    Battle *battles; // by number
    int battle_count, listed_count;
    const char *meetings[MOST_PAIRED_BOTS][MOST_PAIRED_BOTS]; // the link to a pair's first replay
} Rumble;

static int by_number(const void *left, const void *right) {
    const double a = ((const Battle *)left)->number, b = ((const Battle *)right)->number;
    return (a > b) - (a < b);
}

// The results have them in the order in which they ended.
static void list_battles(Rumble *rumble, const cJSON *list) {
    rumble->battles = ol_array(cJSON_GetArraySize(list), sizeof *rumble->battles);
    const cJSON *json;
    cJSON_ArrayForEach(json, list) {
        rumble->battles[rumble->battle_count++] =
            (Battle){json, ol_figure_of(json, "number"), NULL};
    }
    qsort(rumble->battles, (size_t)rumble->battle_count, sizeof *rumble->battles, by_number);
    rumble->listed_count =
        rumble->battle_count < MOST_LISTED_BATTLES ? rumble->battle_count : MOST_LISTED_BATTLES;
}

static bool is_place(const cJSON *item, int count) {
    return cJSON_IsNumber(item) && item->valueint >= 0 && item->valueint < count;
}

static void note_meetings(Rumble *rumble, const cJSON *lineup, const char *link) {
    const cJSON *one, *other;
    cJSON_ArrayForEach(one, lineup) {
        cJSON_ArrayForEach(other, lineup) {
            if (is_place(one, MOST_PAIRED_BOTS) && is_place(other, MOST_PAIRED_BOTS) &&
                !rumble->meetings[one->valueint][other->valueint]) {
                rumble->meetings[one->valueint][other->valueint] = link;
            }
        }
    }
}

static void make_replays(Rumble *rumble) {
    for (int i = 0; i < rumble->listed_count; i++) {
        Battle *battle = &rumble->battles[i];
        if (*ol_text_of(battle->json, "recording")) {
            fprintf(stderr, "replay %d of %d\n", i + 1, rumble->listed_count);
            battle->link = ol_replay_link(rumble->report, battle->json);
            note_meetings(rumble, ol_json_field(battle->json, "bots"), battle->link);
        }
    }
}

static void write_ranking(FILE *out, const Rumble *rumble) {
    const cJSON *setup = ol_json_field(rumble->json, "rumble");
    fprintf(out, "<section class=\"card\"><h2>%s <small>",
            ol_figure_of(setup, "remaining") > 0 ? "Unfinished ranking" : "Ranking");
    ol_write_field(out, "", rumble->json, "game", ", ");
    ol_write_field(out, "", rumble->json, "venue", ", ");
    fprintf(out, "%.0f-round battles: %d of %.0f</small></h2>\n", ol_figure_of(setup, "rounds"),
            rumble->battle_count, ol_figure_of(setup, "battles"));
    ol_write_table(out, rumble->json);
    fputs("<p><small>" OL_RUMBLE_LEGEND "</small></p></section>\n", out);
}

static void write_pair(FILE *out, double share, const char *link) {
    if (isnan(share)) {
        fputs("<td></td>", out);
        return;
    }
    fprintf(out, "<td class=\"%s\" style=\"--margin:%.0f\">", share < EVEN_SHARE ? "lost" : "won",
            fabs(share - EVEN_SHARE));
    if (link) {
        fprintf(out, "<a href=\"%s\">%.1f</a></td>", link, share);
    } else {
        fprintf(out, "%.1f</td>", share);
    }
}

static void write_pairwise(FILE *out, const Rumble *rumble) {
    const OlSheet sheet = ol_sheet(rumble->json, false);
    int ranked = sheet.row_count;
    while (ranked > 0 && !sheet.rows[ranked - 1].rank) {
        ranked--;
    }
    const int count = ranked < MOST_PAIRED_BOTS ? ranked : MOST_PAIRED_BOTS;
    fputs("<section class=\"card\"><h2>Pairwise <small>each row's percentage of the points that it "
          "and the column scored",
          out);
    if (count < ranked) {
        fprintf(out, ", for the best %d", count);
    }
    fputs("</small></h2>\n<div class=\"scroll\"><table class=\"pairwise\"><thead><tr><th></th>",
          out);
    for (int column = 0; column < count; column++) {
        fputs("<th", out);
        ol_write_field(out, " title=\"", sheet.rows[column].bot, "name", "\"");
        fputc('>', out);
        ol_write_rank(out, sheet.rows[column].rank);
        fputs("</th>", out);
    }
    fputs("</tr></thead><tbody>\n", out);
    for (int row = 0; row < count; row++) {
        const cJSON *bot = sheet.rows[row].bot;
        fputs("<tr><th class=\"text\"><small>", out);
        ol_write_rank(out, sheet.rows[row].rank);
        fputs("</small> ", out);
        ol_write_name(out, bot);
        fputs("</th>", out);
        for (int column = 0; column < count; column++) {
            const cJSON *share = cJSON_GetArrayItem(ol_json_field(bot, "pairwise"), column);
            write_pair(out, cJSON_GetNumberValue(share), rumble->meetings[row][column]);
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table></div></section>\n", out);
    free(sheet.rows);
}

static void write_battle(FILE *out, const Rumble *rumble, const Battle *battle) {
    fprintf(out, "<tr><td>%.0f</td><td class=\"text\">", battle->number);
    if (battle->link) {
        fprintf(out, "<a href=\"%s\">Replay</a>", battle->link);
    }
    fputs("</td><td class=\"lineup\">", out);
    const cJSON *lineup = ol_json_field(battle->json, "bots");
    const cJSON *place;
    int seat = 0;
    cJSON_ArrayForEach(place, lineup) {
        const cJSON *score = cJSON_GetArrayItem(ol_json_field(battle->json, "scores"), seat++);
        fputs("<span>", out);
        ol_write_name(out, cJSON_GetArrayItem(rumble->bots, place->valueint));
        fprintf(out, " <small>%.0f</small></span> ", cJSON_GetNumberValue(score));
    }
    fputs("</td></tr>\n", out);
}

static void write_battles(FILE *out, const Rumble *rumble) {
    fputs("<section class=\"card\"><h2>Battles", out);
    if (rumble->battle_count > MOST_LISTED_BATTLES) {
        fprintf(out, " <small>the first %d</small>", MOST_LISTED_BATTLES);
    }
    fputs("</h2>\n<div class=\"scroll\"><table class=\"battles\"><tbody>\n", out);
    for (int i = 0; i < rumble->listed_count; i++) {
        write_battle(out, rumble, &rumble->battles[i]);
    }
    fputs("</tbody></table></div></section>\n", out);
}

static void write_page(FILE *out, const void *context) {
    const Rumble *rumble = context;
    ol_html_open(out, ol_report_title(rumble->report));
    write_ranking(out, rumble);
    write_pairwise(out, rumble);
    write_battles(out, rumble);
    ol_html_close(out);
}

static bool save_page(Rumble *rumble, const cJSON *battles) {
    list_battles(rumble, battles);
    make_replays(rumble);
    const char *path = rumble->report->output;
    const bool saved = ol_replace_file_with(path, write_page, rumble);
    if (saved) {
        fprintf(rumble->report->table, "Wrote %s\n", path);
    } else {
        fprintf(stderr, "error: cannot write %s: %s\n", path, strerror(errno));
    }
    for (int i = 0; i < rumble->listed_count; i++) {
        free(rumble->battles[i].link);
    }
    free(rumble->battles);
    return saved;
}

bool ol_report_rumble(const OlReport *report) {
    OlError error;
    cJSON *json = ol_load_json(report->input, &error);
    if (!json) {
        fprintf(stderr, "error: cannot read %s: %s\n", report->input, error.text);
        return false;
    }
    OlJsonReader reader = {0};
    Rumble *rumble = ol_array(1, sizeof *rumble);
    rumble->report = report;
    rumble->json = json;
    ol_json_object(&reader, json, "rumble");
    rumble->bots = ol_json_array(&reader, json, "bots");
    const cJSON *battles = ol_json_array(&reader, json, "per_battle");
    if (reader.failed) {
        fprintf(stderr, "error: %s is neither a recording nor a rumble's results: %s\n",
                report->input, reader.problem);
    }
    const bool saved = !reader.failed && save_page(rumble, battles);
    free(rumble);
    cJSON_Delete(json);
    return saved;
}
