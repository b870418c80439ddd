// The columns of a results JSON, plain or a rumble's, from which the text table, the HTML table and
// the CSV are all made.
#ifndef OUTLAST_ARENA_COLUMNS_H
#define OUTLAST_ARENA_COLUMNS_H

#include "interval.h"
#include "protocol/json.h"

enum { OL_MAX_COLUMNS = 32, OL_CELL_BYTES = 48 };

typedef enum OlColumnKind {
    OL_COLUMN_FIGURE,
    OL_COLUMN_ESTIMATE, // a percentage with an interval
    OL_COLUMN_PER_ROUND,
    OL_COLUMN_FAULT, // the battles with the kind of fault that the key names
    OL_COLUMN_TEXT,  // of the bot or of its entry; only in the CSV
} OlColumnKind;

typedef struct OlColumn {
    const char *key;           // the CSV's heading, and the JSON's key unless it is per round
    const char *above, *title; // the two lines of a table's heading
    unsigned shown;            // in which sheets
    int decimals;
    OlColumnKind kind;
    const char *total, *bonus; // the keys of what is summed per round; `bonus` only for points
} OlColumn;

typedef struct OlSheetRow {
    const cJSON *bot, *entry; // `entry` is NULL outside a rumble
    int rank;                 // equals share one, as in 1, 2, 2, 4; 0 for none
} OlSheetRow;

// What one table or CSV shows after the rank and the name. It points into the results.
typedef struct OlSheet {
    const OlColumn *columns[OL_MAX_COLUMNS];
    int column_count;
    OlSheetRow *rows; // in the order of "bots"; the caller frees them
    int row_count;
} OlSheet;

OlSheet ol_sheet(const cJSON *results, bool for_csv);

// NAN for what the results do not have.
OlEstimate ol_cell(const OlSheetRow *row, const OlColumn *column);

// "27.4-36.3", or "-" if there is none.
void ol_word_interval(OlEstimate estimate, char text[OL_CELL_BYTES]);

// Stands under a rumble's table, since other rumbles use the same words for other figures.
#define OL_RUMBLE_LEGEND                                                                           \
    "Pairwise APS is RoboRumble's, with 50 for average; the Tank Royale Rumble's APS is not.\n"    \
    "Outlived is the part of its opponents that died before it, not either rumble's survival.\n"

#endif
