// The standings as text for a terminal.
#ifndef OUTLAST_ARENA_TABLE_H
#define OUTLAST_ARENA_TABLE_H

#include "interval.h"
#include "totals.h"

#include <stdio.h>

void ol_print_standings(const OlTotals *totals, FILE *out);

// The parts that other tables share.

// "350 rounds in 10 battles (simulator)"
void ol_print_heading(const OlTotals *totals, FILE *out);

// Text that a bot chose, made harmless and padded to `width` characters.
void ol_print_text(FILE *out, const char *text, int width);

// Right-aligned, and "-" for NAN.
void ol_print_number(FILE *out, int width, int decimals, double value);
void ol_print_interval(FILE *out, int width, OlEstimate estimate);

// The characters in the longest name.
int ol_name_width(const OlTotals *totals);

// The rank, "*" for ours, the name, and "!" for a side that had a fault.
void ol_print_side(FILE *out, int rank, const OlRow *row, int name_width);

// A line for each "!", with the cause.
void ol_print_faults(const OlTotals *totals, FILE *out);

#endif
