#include "table.h"

#include "arena/system/memory.h"
#include "columns.h"
#include "figures.h"
#include "protocol/text.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A column as it is printed. An interval has one of its own.
typedef struct Field {
    const OlColumn *column;
    const char *above, *title;
    int width; // with the space before it
    bool is_interval;
} Field;

static int larger(int a, int b) { return a > b ? a : b; }

static const char *plural(double count) { return count == 1 ? "" : "s"; }

static const char *word_cell(const OlSheetRow *row, const Field *field, char text[OL_CELL_BYTES]) {
    const OlEstimate cell = ol_cell(row, field->column);
    if (field->is_interval) {
        ol_word_interval(cell, text);
    } else {
        snprintf(text, OL_CELL_BYTES, isnan(cell.value) ? "-" : "%.*f", field->column->decimals,
                 cell.value);
    }
    return text;
}

// Neighbours with the same upper line share it.
static bool ends_span(const Field *fields, int count, int index) {
    return index + 1 == count || strcmp(fields[index].above, fields[index + 1].above) != 0;
}

// Makes each field as wide as what is in it, and returns how many there are.
static int lay_out(const OlSheet *sheet, Field fields[2 * OL_MAX_COLUMNS]) {
    assert(sheet->column_count <= OL_MAX_COLUMNS);
    int count = 0;
    for (int i = 0; i < sheet->column_count; i++) {
        const OlColumn *column = sheet->columns[i];
        fields[count++] = (Field){column, column->above, column->title, 0, false};
        if (column->kind == OL_COLUMN_ESTIMATE) {
            fields[count++] = (Field){column, "95%", "interval", 0, true};
        }
    }
    for (int i = 0, span = 0; i < count; i++) {
        const bool ends = ends_span(fields, count, i);
        int width =
            larger((int)strlen(fields[i].title), ends ? (int)strlen(fields[i].above) - span : 0);
        for (int row = 0; row < sheet->row_count; row++) {
            char text[OL_CELL_BYTES];
            width = larger(width, (int)strlen(word_cell(&sheet->rows[row], &fields[i], text)));
        }
        fields[i].width = width + 1;
        span = ends ? 0 : span + fields[i].width;
    }
    return count;
}

// Bots choose their own names, and must not get to steer the terminal with them.
static char *printable_name(const cJSON *bot) {
    return ol_make_printable(ol_must(strdup(ol_text_of(bot, "name"))));
}

static bool is_ours(const cJSON *bot) { return cJSON_IsTrue(ol_json_field(bot, "ours")); }

static void print_side(FILE *out, const OlSheetRow *row, int name_width) {
    char *name = printable_name(row->bot);
    fprintf(out, row->rank ? "%3d" : "  -", row->rank);
    fprintf(out, " %c%s%*s%c", is_ours(row->bot) ? '*' : ' ', name,
            name_width - ol_count_characters(name), "",
            cJSON_GetArraySize(ol_json_field(row->bot, "faults")) ? '!' : ' ');
    free(name);
}

static void print_sheet(const OlSheet *sheet, FILE *out) {
    Field fields[2 * OL_MAX_COLUMNS];
    const int count = lay_out(sheet, fields);
    const OlSheetRow *end = sheet->rows + sheet->row_count;
    int name_width = (int)strlen("Bot");
    for (const OlSheetRow *row = sheet->rows; row < end; row++) {
        char *name = printable_name(row->bot);
        name_width = larger(name_width, ol_count_characters(name));
        free(name);
    }
    fprintf(out, "     %*s ", name_width, "");
    for (int i = 0, span = 0; i < count; i++) {
        span += fields[i].width;
        if (ends_span(fields, count, i)) {
            fprintf(out, "%*s", span, fields[i].above);
            span = 0;
        }
    }
    fprintf(out, "\n     %-*s ", name_width, "Bot");
    for (int i = 0; i < count; i++) {
        fprintf(out, "%*s", fields[i].width, fields[i].title);
    }
    fputc('\n', out);
    for (const OlSheetRow *row = sheet->rows; row < end; row++) {
        if (!ol_json_field(row->bot, "left_out")) {
            print_side(out, row, name_width);
            for (int i = 0; i < count; i++) {
                char text[OL_CELL_BYTES];
                fprintf(out, "%*s", fields[i].width, word_cell(row, &fields[i], text));
            }
            fputc('\n', out);
        }
    }
}

void ol_print_faults(const cJSON *results, FILE *out) {
    const cJSON *bots = ol_json_field(results, "bots"), *bot, *fault;
    cJSON_ArrayForEach(bot, bots) {
        const cJSON *faults = ol_json_field(bot, "faults");
        cJSON_ArrayForEach(fault, faults) {
            const char *kind = ol_text_of(fault, "kind");
            const char *phrase = strcmp(kind, "rejected") == 0 ? "had its intents rejected"
                                 : strcmp(kind, "hung") == 0   ? "stopped answering"
                                                               : kind;
            const double battles = ol_figure_of(fault, "battles");
            ol_print_line(out, "! %s %s in %.0f battle%s: %s", ol_text_of(bot, "name"), phrase,
                          battles, plural(battles), ol_text_of(fault, "cause"));
        }
    }
}

static void print_factor(FILE *out, const char *before, OlEstimate factor, const char *after) {
    fprintf(out, "%s%.2f times", before, factor.value);
    if (!isnan(factor.low)) {
        fprintf(out, " (%.2f-%.2f)", factor.low, factor.high);
    }
    fputs(after, out);
}

static void print_our_lead(const cJSON *results, const OlSheet *sheet, FILE *out) {
    const cJSON *rival = sheet->row_count > 1 ? sheet->rows[is_ours(sheet->rows->bot)].bot : NULL;
    const OlEstimate ratio = ol_estimate_of(rival, "ours_ratio");
    if (isnan(ratio.value)) {
        return;
    }
    print_factor(out, "* scored ", ratio, " as much as ");
    char *name = printable_name(rival);
    fputs(name, out);
    free(name);
    if (sheet->row_count > 2) {
        print_factor(out, ", and ", ol_estimate_of(results, "ours_to_field"), " the others' mean");
    }
    fputs(".\n", out);
}

void ol_print_results(const cJSON *results, FILE *out) {
    const double rounds = ol_figure_of(results, "rounds");
    const double battles = ol_figure_of(results, "battles");
    const double remaining = ol_figure_of(ol_json_field(results, "rumble"), "remaining");
    if (remaining > 0) {
        fprintf(out, "Unfinished: %.0f of %.0f battles\n", battles, battles + remaining);
    }
    ol_print_line(out, "%.0f round%s in %.0f battle%s (%s)", rounds, plural(rounds), battles,
                  plural(battles), ol_text_of(results, "venue"));
    const OlSheet sheet = ol_sheet(results, false);
    if (sheet.row_count > 0) {
        print_sheet(&sheet, out);
    }
    ol_print_faults(results, out);
    for (const OlSheetRow *row = sheet.rows; row < sheet.rows + sheet.row_count; row++) {
        if (ol_json_field(row->bot, "left_out")) {
            ol_print_line(out, "Left out: %s: %s", ol_text_of(row->bot, "name"),
                          ol_text_of(row->bot, "left_out"));
        }
    }
    if (ol_json_field(results, "rumble")) {
        fputs(OL_RUMBLE_LEGEND, out);
    } else {
        print_our_lead(results, &sheet, out);
        if (battles == 1) {
            fputs(isnan(ol_estimate_of(sheet.rows->bot, "last_alive_rate").low)
                      ? "Intervals need two battles, or a whole one of ten rounds.\n"
                      : "Intervals from a single battle are rough.\n",
                  out);
        }
    }
    free(sheet.rows);
}
