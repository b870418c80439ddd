#include "columns.h"

#include "arena/system/memory.h"
#include "figures.h"
#include "protocol/host/record.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PLAIN_TABLE = 1,
    PLAIN_CSV = 2,
    RUMBLE_TABLE = 4,
    RUMBLE_CSV = 8,
    UNLESS_ZERO = 16, // a table leaves it out if no bot has any
    PLAIN = PLAIN_TABLE | PLAIN_CSV,
    RUMBLE = RUMBLE_TABLE | RUMBLE_CSV,
    TABLE = PLAIN_TABLE | RUMBLE_TABLE,
    CSV = PLAIN_CSV | RUMBLE_CSV,
};

// A CSV may be read by position, so new columns go last.
static const OlColumn COLUMNS[] = {
    {"version", .shown = CSV, .kind = OL_COLUMN_TEXT},
    {"aps", "Pairwise", "APS", RUMBLE, 2, .kind = OL_COLUMN_ESTIMATE},
    {"survival_rate", "Outlived", "%", RUMBLE, .decimals = 1},
    {"battles", "", "Battles", .shown = RUMBLE},
    {"rounds", .shown = CSV},
    {"score", "", "Score", .shown = PLAIN | CSV},
    {"share", "Share", "%", PLAIN, 1, .kind = OL_COLUMN_ESTIMATE},
    {"last_alive", "Last", "alive", .shown = PLAIN | CSV},
    {"crashed", .shown = CSV, .kind = OL_COLUMN_FAULT},
    {"rejected", .shown = CSV, .kind = OL_COLUMN_FAULT},
    {"hung", .shown = CSV, .kind = OL_COLUMN_FAULT},
    {"left_out", .shown = RUMBLE_CSV, .kind = OL_COLUMN_TEXT},
    {"path", .shown = RUMBLE_CSV, .kind = OL_COLUMN_TEXT},
    {"authors", .shown = RUMBLE_CSV, .kind = OL_COLUMN_TEXT},
    {"threw", .shown = CSV, .kind = OL_COLUMN_FAULT},
    {"mean_place", "Mean", "place", PLAIN | RUMBLE, .decimals = 1},
    {"hit_rate", "Hits", "%", PLAIN | RUMBLE, .decimals = 1},
    {"alive_points_per_round", "Points a round", "alive", PLAIN | CSV, 0, OL_COLUMN_PER_ROUND,
     "survival", "last_survivor_bonus"},
    {"bullet_points_per_round", "Points a round", "bullet", PLAIN | CSV, 0, OL_COLUMN_PER_ROUND,
     "bullet_damage", "bullet_kill_bonus"},
    {"ram_points_per_round", "Points a round", "ram", PLAIN | CSV, 0, OL_COLUMN_PER_ROUND,
     "ram_damage", "ram_kill_bonus"},
    {"damage_taken_per_round", "Damage", "a round", PLAIN | CSV, 0, OL_COLUMN_PER_ROUND,
     .total = "damage_taken"},
    {"wall_hits", "Wall", "hits", .shown = PLAIN | CSV},
    {"skipped_turns", "Skipped", "turns", .shown = PLAIN | RUMBLE},
    {"friendly_points", "Score off", "teammates", .shown = PLAIN | RUMBLE | UNLESS_ZERO},
};
enum { COLUMN_COUNT = sizeof COLUMNS / sizeof *COLUMNS };
static_assert((int)COLUMN_COUNT <= OL_MAX_COLUMNS, "a sheet holds every column");
static_assert(OL_FAULT_KINDS == 4, "each kind of fault has a column");

// The first object in the list that has this text, or NULL.
static const cJSON *find(const cJSON *list, const char *key, const char *text) {
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        if (strcmp(ol_text_of(item, key), text) == 0) {
            return item;
        }
    }
    return NULL;
}

OlEstimate ol_cell(const OlSheetRow *row, const OlColumn *column) {
    const cJSON *bot = row->bot;
    OlEstimate cell = ol_estimate_of(bot, column->key);
    if (column->kind == OL_COLUMN_FAULT) {
        const cJSON *fault = find(ol_json_field(bot, "faults"), "kind", column->key);
        cell.value = fault ? ol_figure_of(fault, "battles") : 0;
    } else if (column->kind == OL_COLUMN_PER_ROUND) {
        // Only points cover the rounds that a recording missed.
        const double missed = column->bonus ? ol_figure_of(bot, "missed_rounds") : 0;
        const double bonus = column->bonus ? ol_figure_of(bot, column->bonus) : 0;
        cell.value = (ol_figure_of(bot, column->total) + bonus) /
                     fmax(ol_figure_of(bot, "rounds") + missed, 1);
    }
    return cell;
}

static bool anyone_has(const OlSheet *sheet, const OlColumn *column) {
    for (int i = 0; i < sheet->row_count; i++) {
        if (ol_cell(&sheet->rows[i], column).value > 0) {
            return true;
        }
    }
    return false;
}

OlSheet ol_sheet(const cJSON *results, bool for_csv) {
    const cJSON *rumble = ol_json_field(results, "rumble"), *bots = ol_json_field(results, "bots");
    OlSheet sheet = {.rows = ol_array(cJSON_GetArraySize(bots), sizeof *sheet.rows)};
    double last_merit = NAN;
    int rank = 0;
    const cJSON *bot;
    cJSON_ArrayForEach(bot, bots) {
        const double merit = ol_figure_of(bot, rumble ? "aps" : "score");
        rank = isnan(merit) ? 0 : merit == last_merit ? rank : sheet.row_count + 1;
        last_merit = merit;
        const cJSON *entry =
            find(ol_json_field(rumble, "entries"), "label", ol_text_of(bot, "name"));
        sheet.rows[sheet.row_count++] = (OlSheetRow){bot, entry, rank};
    }
    const unsigned form = (rumble ? RUMBLE : PLAIN) & (for_csv ? CSV : TABLE);
    for (const OlColumn *column = COLUMNS; column < COLUMNS + COLUMN_COUNT; column++) {
        if (column->shown & form &&
            (for_csv || !(column->shown & UNLESS_ZERO) || anyone_has(&sheet, column))) {
            sheet.columns[sheet.column_count++] = column;
        }
    }
    return sheet;
}

void ol_word_interval(OlEstimate estimate, char text[OL_CELL_BYTES]) {
    double low = round(10 * estimate.low), high = round(10 * estimate.high); // in tenths
    if (low == high) { // rounding must not make it look certain
        low = floor(10 * estimate.low);
        high = ceil(10 * estimate.high);
    }
    snprintf(text, OL_CELL_BYTES, low < high ? "%.1f-%.1f" : "-", low / 10, high / 10);
}
