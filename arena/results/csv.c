#include "csv.h"

#include "arena/system/output.h"
#include "columns.h"
#include "figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Spreadsheets run a cell that begins like a formula, even in quotes, unless an apostrophe leads.
static void print_text(FILE *out, const char *text) {
    const char first = text[strspn(text, " \t\r\n")];
    fputs(first && strchr("=+-@", first) ? ",\"'" : ",\"", out);
    for (; *text; text++) {
        fprintf(out, *text == '"' ? "%c\"" : "%c", *text);
    }
    fputc('"', out);
}

static void print_cell(FILE *out, const OlSheetRow *row, const OlColumn *column) {
    if (column->kind == OL_COLUMN_TEXT) {
        print_text(out, ol_text_of(ol_json_field(row->bot, column->key) ? row->bot : row->entry,
                                   column->key));
        return;
    }
    const OlEstimate cell = ol_cell(row, column);
    const double figures[] = {cell.value, cell.low, cell.high};
    const int decimals = column->decimals || column->kind == OL_COLUMN_PER_ROUND ? 4 : 0;
    for (int i = 0; i < (column->kind == OL_COLUMN_ESTIMATE ? 3 : 1); i++) {
        fprintf(out, isnan(figures[i]) ? "," : ",%.*f", decimals, figures[i]);
    }
}

static void print_csv(FILE *out, const void *results) {
    const OlSheet sheet = ol_sheet(results, true);
    fputs("rank,name", out);
    for (int i = 0; i < sheet.column_count; i++) {
        const char *key = sheet.columns[i]->key;
        fprintf(out, sheet.columns[i]->kind == OL_COLUMN_ESTIMATE ? ",%s,%s_low,%s_high" : ",%s",
                key, key, key);
    }
    fputc('\n', out);
    for (const OlSheetRow *row = sheet.rows; row < sheet.rows + sheet.row_count; row++) {
        if (row->rank) {
            fprintf(out, "%d", row->rank);
        }
        print_text(out, ol_text_of(row->bot, "name"));
        for (int i = 0; i < sheet.column_count; i++) {
            print_cell(out, row, sheet.columns[i]);
        }
        fputc('\n', out);
    }
    free(sheet.rows);
}

bool ol_save_csv(const cJSON *results, const char *path) {
    return ol_replace_file_with(path, print_csv, results);
}
