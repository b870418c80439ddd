#include "html_table.h"

#include "arena/results/columns.h"
#include "arena/results/figures.h"
#include "arena/viewer/html.h"

#include <math.h>
#include <stdlib.h>

void ol_write_field(FILE *out, const char *before, const cJSON *object, const char *key,
                    const char *after) {
    const char *text = ol_text_of(object, key);
    if (*text) {
        fputs(before, out);
        ol_write_text(out, text, OL_WHOLE_TEXT);
        fputs(after, out);
    }
}

void ol_write_name(FILE *out, const cJSON *bot) {
    ol_write_field(out, "<bdi>", bot, "name", "</bdi>");
}

void ol_write_rank(FILE *out, int rank) { fprintf(out, rank ? "%d" : "&ndash;", rank); }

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

// An estimate also gets a bar, which the first row's figure fills.
static void write_cell(FILE *out, const OlSheetRow *row, const OlSheetRow *first,
                       const OlColumn *column) {
    const OlEstimate cell = ol_cell(row, column);
    if (isnan(cell.value)) {
        fputs("<td>&ndash;</td>", out);
        return;
    }
    fprintf(out, "<td%s data-value=\"%.10g\">",
            column->kind == OL_COLUMN_ESTIMATE ? " class=\"estimate\"" : "", cell.value);
    fprintf(out, "%.*f", column->decimals, cell.value);
    if (cell.low < cell.high) {
        char interval[OL_CELL_BYTES];
        ol_word_interval(cell, interval);
        fprintf(out, " <small title=\"95%% interval\">%s</small>", interval);
    }
    const double full = ol_cell(first, column).value;
    if (column->kind == OL_COLUMN_ESTIMATE && full > 0) {
        fprintf(out, "<span class=\"bar\" style=\"--part:%.3f\"></span>", cell.value / full);
    }
    fputs("</td>", out);
}

void ol_write_table(FILE *out, const cJSON *results) {
    const OlSheet sheet = ol_sheet(results, false);
    fputs("<div class=\"scroll\"><table class=\"sortable\"><thead><tr>"
          "<th aria-sort=\"ascending\">Rank</th><th class=\"text\">Bot</th>",
          out);
    for (int i = 0; i < sheet.column_count; i++) {
        const OlColumn *column = sheet.columns[i];
        fprintf(out, "<th%s>%s%s%s</th>",
                column->kind == OL_COLUMN_ESTIMATE ? " class=\"estimate\"" : "", column->above,
                *column->above ? " <br>" : "", column->title);
    }
    fputs("</tr></thead><tbody>\n", out);
    for (const OlSheetRow *row = sheet.rows; row < sheet.rows + sheet.row_count; row++) {
        fputs(cJSON_IsTrue(ol_json_field(row->bot, "ours")) ? "<tr class=\"ours\">" : "<tr>", out);
        fprintf(out, row->rank ? "<td data-value=\"%d\">" : "<td>", row->rank);
        ol_write_rank(out, row->rank);
        fputs("</td>", out);
        write_name_cell(out, row->bot);
        for (int i = 0; i < sheet.column_count; i++) {
            write_cell(out, row, sheet.rows, sheet.columns[i]);
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table></div>\n", out);
    free(sheet.rows);
}
