#include "table.h"

#include "arena/viewer/html.h"

#include <math.h>

enum { KEY_BYTES = 64 };

void ol_write_field(FILE *out, const char *before, const cJSON *object, const char *key,
                    const char *after) {
    const char *text = cJSON_GetStringValue(ol_json_field(object, key));
    if (text && *text) {
        fputs(before, out);
        ol_write_text(out, text, OL_WHOLE_TEXT);
        fputs(after, out);
    }
}

void ol_write_name(FILE *out, const cJSON *bot) {
    ol_write_field(out, "<bdi>", bot, "name", "</bdi>");
}

static void write_name_cell(FILE *out, const cJSON *bot) {
    fputs("<td class=\"text\">", out);
    ol_write_name(out, bot);
    ol_write_field(out, "<small>Left out: ", bot, "left_out", "</small>");
    const cJSON *faults = ol_json_field(bot, "faults");
    const cJSON *fault;
    cJSON_ArrayForEach(fault, faults) {
        ol_write_field(out, "<small>", fault, "kind", ": ");
        ol_write_field(out, "", fault, "cause", "");
        fputs("</small>", out);
    }
    fputs("</td>", out);
}

double ol_figure_of(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(ol_json_field(object, key));
}

// The first bot's figure makes a full bar.
static void write_figure(FILE *out, const cJSON *bot, const cJSON *first, const OlColumn *column) {
    const double value = ol_figure_of(bot, column->key);
    if (isnan(value)) {
        fputs("<td>&ndash;</td>", out);
        return;
    }
    fprintf(out, "<td data-value=\"%.10g\">", value);
    char key[KEY_BYTES];
    snprintf(key, sizeof key, "%s_interval", column->key);
    const cJSON *interval = column->main ? ol_json_field(bot, key) : NULL;
    if (interval) {
        fprintf(out, "<small title=\"95%% interval\">%.1f&ndash;%.1f</small>&ensp;",
                cJSON_GetNumberValue(cJSON_GetArrayItem(interval, 0)),
                cJSON_GetNumberValue(cJSON_GetArrayItem(interval, 1)));
    }
    fprintf(out, "%.*f", column->decimals, value);
    if (column->main && ol_figure_of(first, column->key) > 0) {
        fprintf(out, "<span class=\"bar\" style=\"--part:%.3f\"></span>",
                value / ol_figure_of(first, column->key));
    }
    fputs("</td>", out);
}

void ol_write_ranking(FILE *out, const cJSON *bots, const OlColumn *columns) {
    fputs("<div class=\"scroll\"><table class=\"sortable\"><thead><tr>"
          "<th aria-sort=\"ascending\">Rank</th><th class=\"text\">Bot</th>",
          out);
    for (const OlColumn *column = columns; column->title; column++) {
        fprintf(out, "<th>%s</th>", column->title);
    }
    fputs("</tr></thead><tbody>\n", out);
    int rank = 0;
    const cJSON *bot;
    cJSON_ArrayForEach(bot, bots) {
        rank++;
        fputs(cJSON_IsTrue(ol_json_field(bot, "ours")) ? "<tr class=\"ours\">" : "<tr>", out);
        if (ol_json_field(bot, "left_out")) {
            fputs("<td>&ndash;</td>", out);
        } else {
            fprintf(out, "<td data-value=\"%d\">%d</td>", rank, rank);
        }
        write_name_cell(out, bot);
        for (const OlColumn *column = columns; column->title; column++) {
            write_figure(out, bot, bots->child, column);
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table></div>\n", out);
}
