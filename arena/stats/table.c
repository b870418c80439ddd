// The standings as text.
#include "ledger.h"

#include <stdlib.h>

enum { CELL_BYTES = 48 };

static int characters(const char *text) {
    int count = 0;
    for (; *text; text++) {
        count += (*text & 0xC0) != 0x80;
    }
    return count;
}

// Bots choose their own names, and must not get to steer the terminal with them.
static void print_name(FILE *out, const char *name, int width) {
    for (const char *at = name; *at; at++) {
        fputc((unsigned char)*at < ' ' || *at == 0x7F ? '?' : *at, out);
    }
    fprintf(out, "%*s", width - characters(name), "");
}

static void print_number(FILE *out, int width, int decimals, double value) {
    if (isnan(value)) {
        fprintf(out, "%*s", width, "-");
    } else {
        fprintf(out, "%*.*f", width, decimals, value);
    }
}

static void print_row(FILE *out, const OlStanding *standing, int rank, int name_width) {
    const double *tallies = standing->row->tallies;
    char interval[CELL_BYTES] = "-";
    if (!isnan(standing->share.low)) {
        snprintf(interval, sizeof interval, "%.1f-%.1f", standing->share.low, standing->share.high);
    }
    fprintf(out, "%3d %c", rank, standing->row->side.ours ? '*' : ' ');
    print_name(out, standing->row->side.name, name_width);
    print_number(out, 9, 0, tallies[OL_TALLY_SCORE]);
    print_number(out, 7, 1, standing->share.value);
    fprintf(out, " %10s", interval);
    print_number(out, 6, 0, tallies[OL_TALLY_LAST_ALIVE]);
    print_number(out, 6, 1, standing->mean_place);
    print_number(out, 6, 1, standing->hit_rate);
    const double rounds = ol_max(tallies[OL_TALLY_ROUNDS], 1);
    print_number(out, 6, 0,
                 (tallies[OL_TALLY_SURVIVAL] + tallies[OL_TALLY_LAST_SURVIVOR_BONUS]) / rounds);
    print_number(out, 7, 0,
                 (tallies[OL_TALLY_BULLET_DAMAGE] + tallies[OL_TALLY_BULLET_KILL_BONUS]) / rounds);
    print_number(out, 4, 0,
                 (tallies[OL_TALLY_RAM_DAMAGE] + tallies[OL_TALLY_RAM_KILL_BONUS]) / rounds);
    print_number(out, 7, 0, tallies[OL_TALLY_DAMAGE_TAKEN] / rounds);
    print_number(out, 7, 0, tallies[OL_TALLY_WALL_HITS]);
    print_number(out, 8, 0, tallies[OL_TALLY_SKIPPED_TURNS]);
    fputc('\n', out);
}

static void print_factor(FILE *out, OlEstimate factor) {
    fprintf(out, "%.2f times", factor.value);
    if (!isnan(factor.low)) {
        fprintf(out, " (%.2f-%.2f)", factor.low, factor.high);
    }
}

static void print_our_lead(FILE *out, const OlStats *stats, const OlStanding *standings) {
    const OlStanding *rival = &standings[standings[0].row->side.ours];
    if (isnan(rival->ours_ratio.value)) {
        return;
    }
    fputs("* scored ", out);
    print_factor(out, rival->ours_ratio);
    fputs(" as much as ", out);
    print_name(out, rival->row->side.name, characters(rival->row->side.name));
    if (stats->row_count > 2) {
        fputs(", and ", out);
        print_factor(out, ol_ours_to_field(stats));
        fputs(" the others' mean", out);
    }
    fputs(".\n", out);
}

void ol_stats_print(const OlStats *stats, FILE *out) {
    const double rounds = ol_ledger_rounds(stats);
    fprintf(out, "%.0f round%s in %d battle%s (%s)\n", rounds, rounds == 1 ? "" : "s",
            stats->battle_count, stats->battle_count == 1 ? "" : "s", stats->venue);
    if (stats->row_count == 0) {
        return;
    }
    int width = characters("Bot");
    for (int i = 0; i < stats->row_count; i++) {
        const int length = characters(stats->rows[i].side.name);
        width = length > width ? length : width;
    }
    fprintf(out, "     %-*s%s\n", width, "",
            "           Share        95%  Last  Mean  Hits   Points a round Damage   Wall Skipped");
    fprintf(out, "     %-*s%s\n", width, "Bot",
            "    Score      %   interval alive place     % alive bullet ram  taken   hits   turns");
    OlStanding *standings = ol_standings(stats);
    for (int i = 0; i < stats->row_count; i++) {
        print_row(out, &standings[i], i + 1, width);
    }
    if (stats->row_count > 1) {
        print_our_lead(out, stats, standings);
    }
    if (stats->battle_count == 1) {
        fputs(stats->block_count ? "Intervals from a single battle are rough.\n"
                                 : "Intervals need ten rounds, or two battles.\n",
              out);
    }
    free(standings);
}

void ol_stats_print_ours(const OlStats *stats, FILE *out) {
    OlStanding *standings = ol_standings(stats);
    for (const OlStanding *ours = standings; ours < standings + stats->row_count; ours++) {
        if (ours->row->side.ours) {
            print_name(out, ours->row->side.name, characters(ours->row->side.name));
            fprintf(out, ", share %.2f%%, last alive in %.1f%% of rounds, mean place %.2f\n",
                    ours->share.value, ours->last_alive_rate.value, ours->mean_place);
        }
    }
    free(standings);
}
