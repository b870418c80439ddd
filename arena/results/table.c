#include "table.h"

#include "arena/system/memory.h"
#include "protocol/text.h"
#include "standings.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_BYTES = 48 };

// Bots choose their own names, and must not get to steer the terminal with them.
void ol_print_text(FILE *out, const char *text, int width) {
    char *printable = ol_make_printable(ol_must(strdup(text)));
    const int padding = width - ol_count_characters(printable);
    fprintf(out, "%s%*s", printable, padding > 0 ? padding : 0, "");
    free(printable);
}

void ol_print_number(FILE *out, int width, int decimals, double value) {
    if (isnan(value)) {
        fprintf(out, "%*s", width, "-");
    } else {
        fprintf(out, "%*.*f", width, decimals, value);
    }
}

void ol_print_interval(FILE *out, int width, OlEstimate estimate) {
    char interval[CELL_BYTES] = "-";
    if (!isnan(estimate.low)) {
        snprintf(interval, sizeof interval, "%.1f-%.1f", estimate.low, estimate.high);
    }
    fprintf(out, "%*s", width, interval);
}

int ol_name_width(const OlTotals *totals) {
    int width = ol_count_characters("Bot");
    for (int i = 0; i < totals->row_count; i++) {
        const int length = ol_count_characters(totals->rows[i].side.name);
        width = length > width ? length : width;
    }
    return width;
}

void ol_print_side(FILE *out, int rank, const OlRow *row, int name_width) {
    bool faulty = false;
    for (int kind = 0; kind < OL_FAULT_KINDS; kind++) {
        faulty |= row->faults[kind].battles > 0;
    }
    fprintf(out, "%3d %c", rank, row->side.ours ? '*' : ' ');
    ol_print_text(out, row->side.name, name_width);
    fputc(faulty ? '!' : ' ', out);
}

void ol_print_faults(const OlTotals *totals, FILE *out) {
    static const char *const PHRASES[OL_FAULT_KINDS] = {
        [OL_FAULT_CRASHED] = "crashed",
        [OL_FAULT_REJECTED] = "had its intents rejected",
        [OL_FAULT_HUNG] = "stopped answering",
    };
    for (const OlRow *row = totals->rows; row < totals->rows + totals->row_count; row++) {
        for (int kind = 0; kind < OL_FAULT_KINDS; kind++) {
            const OlFaultCount *fault = &row->faults[kind];
            if (fault->battles > 0) {
                fputs("! ", out);
                ol_print_text(out, row->side.name, 0);
                fprintf(out, " %s in %d battle%s: ", PHRASES[kind], fault->battles,
                        fault->battles == 1 ? "" : "s");
                ol_print_text(out, fault->cause, 0);
                fputc('\n', out);
            }
        }
    }
}

void ol_print_heading(const OlTotals *totals, FILE *out) {
    const double rounds = ol_totals_rounds(totals);
    fprintf(out, "%.0f round%s in %d battle%s (", rounds, rounds == 1 ? "" : "s",
            totals->battles.count, totals->battles.count == 1 ? "" : "s");
    ol_print_text(out, totals->venue, 0);
    fputs(")\n", out);
}

static void print_row(FILE *out, const OlStanding *standing, int rank, int name_width) {
    const double *tallies = standing->row->tallies;
    ol_print_side(out, rank, standing->row, name_width);
    ol_print_number(out, 8, 0, tallies[OL_TALLY_SCORE]);
    ol_print_number(out, 7, 1, standing->share.value);
    ol_print_interval(out, 11, standing->share);
    ol_print_number(out, 6, 0, tallies[OL_TALLY_LAST_ALIVE]);
    ol_print_number(out, 6, 1, standing->mean_place);
    ol_print_number(out, 6, 1, standing->hit_rate);
    const double rounds = ol_max(tallies[OL_TALLY_ROUNDS] + tallies[OL_TALLY_MISSED_ROUNDS], 1);
    ol_print_number(out, 6, 0,
                    (tallies[OL_TALLY_SURVIVAL] + tallies[OL_TALLY_LAST_SURVIVOR_BONUS]) / rounds);
    ol_print_number(out, 7, 0,
                    (tallies[OL_TALLY_BULLET_DAMAGE] + tallies[OL_TALLY_BULLET_KILL_BONUS]) /
                        rounds);
    ol_print_number(out, 4, 0,
                    (tallies[OL_TALLY_RAM_DAMAGE] + tallies[OL_TALLY_RAM_KILL_BONUS]) / rounds);
    ol_print_number(out, 7, 0,
                    tallies[OL_TALLY_DAMAGE_TAKEN] / ol_max(tallies[OL_TALLY_ROUNDS], 1));
    ol_print_number(out, 7, 0, tallies[OL_TALLY_WALL_HITS]);
    ol_print_number(out, 8, 0, tallies[OL_TALLY_SKIPPED_TURNS]);
    fputc('\n', out);
}

static void print_factor(FILE *out, OlEstimate factor) {
    fprintf(out, "%.2f times", factor.value);
    if (!isnan(factor.low)) {
        fprintf(out, " (%.2f-%.2f)", factor.low, factor.high);
    }
}

static void print_our_lead(FILE *out, const OlTotals *totals, const OlStanding *standings) {
    const OlStanding *rival = &standings[standings[0].row->side.ours];
    if (isnan(rival->ours_ratio.value)) {
        return;
    }
    fputs("* scored ", out);
    print_factor(out, rival->ours_ratio);
    fputs(" as much as ", out);
    ol_print_text(out, rival->row->side.name, 0);
    if (totals->row_count > 2) {
        fputs(", and ", out);
        print_factor(out, ol_ours_to_field(totals));
        fputs(" the others' mean", out);
    }
    fputs(".\n", out);
}

void ol_print_standings(const OlTotals *totals, FILE *out) {
    ol_print_heading(totals, out);
    if (totals->row_count == 0) {
        return;
    }
    const int width = ol_name_width(totals);
    fprintf(out, "     %-*s%s\n", width, "",
            "           Share        95%  Last  Mean  Hits   Points a round Damage   Wall Skipped");
    fprintf(out, "     %-*s%s\n", width, "Bot",
            "    Score      %   interval alive place     % alive bullet ram  taken   hits   turns");
    OlStanding *standings = ol_standings_by_score(totals);
    for (int i = 0; i < totals->row_count; i++) {
        print_row(out, &standings[i], i + 1, width);
    }
    ol_print_faults(totals, out);
    if (totals->row_count > 1) {
        print_our_lead(out, totals, standings);
    }
    if (totals->battles.count == 1) {
        fputs(totals->blocks.count ? "Intervals from a single battle are rough.\n"
                                   : "Intervals need ten rounds, or two battles.\n",
              out);
    }
    free(standings);
}
