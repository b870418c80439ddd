#include "ranking.h"

#include "arena/results/table.h"
#include "arena/system/memory.h"
#include "arena/system/output.h"

#include <stdlib.h>
#include <string.h>

static void add_battle(OlRank *ranks, const OlRumble *rumble, int battle) {
    const OlSample *sample = &ol_rumble_totals(rumble)->battles.items[battle];
    const OlOutcome *end = sample->outcomes + sample->outcome_count;
    for (const OlOutcome *own = sample->outcomes; own < end; own++) {
        ranks[own->row].battles++;
        for (const OlOutcome *other = sample->outcomes; other < end; other++) {
            if (other != own && !ol_rumble_left_out(rumble, own->row) &&
                !ol_rumble_left_out(rumble, other->row)) {
                ol_meetings_add(
                    &ranks[own->row].meetings,
                    (OlMeeting){battle, other->row, ol_pairwise_share(own->score, other->score)});
            }
        }
    }
}

// A bot in place P of a round has outlived all of its opponents but P - 1.
static void add_survival(OlRank *ranks, const OlTotals *totals) {
    double *opponents = ol_array(totals->row_count, sizeof *opponents);
    for (int battle = 0; battle < totals->battles.count; battle++) {
        const OlSample *sample = &totals->battles.items[battle];
        for (int i = 0; i < sample->outcome_count; i++) {
            opponents[sample->outcomes[i].row] += sample->rounds * (sample->outcome_count - 1.0);
        }
    }
    for (int row = 0; row < totals->row_count; row++) {
        const double *tallies = totals->rows[row].tallies;
        const double lost = tallies[OL_TALLY_PLACES] - tallies[OL_TALLY_ROUNDS];
        ranks[row].survival = opponents[row] > 0 ? 100 * (1 - lost / opponents[row]) : NAN;
    }
    free(opponents);
}

static int by_aps(const void *left, const void *right) {
    const OlRank *a = left, *b = right;
    const double lead = fmax(a->aps.value, -1) - fmax(b->aps.value, -1); // fmax passes over NAN
    return lead > 0 ? -1 : lead < 0 ? 1 : a->standing.index - b->standing.index;
}

OlRank *ol_ranking_create(const OlRumble *rumble) {
    const OlTotals *totals = ol_rumble_totals(rumble);
    const int count = totals->row_count;
    OlRank *ranks = ol_array(count, sizeof *ranks);
    for (int battle = 0; battle < totals->battles.count; battle++) {
        add_battle(ranks, rumble, battle);
    }
    add_survival(ranks, totals);
    OlStanding *standings = ol_standings(totals);
    double *aps = ol_array(count, sizeof *aps);
    for (int i = 0; i < count; i++) {
        ranks[i].standing = standings[i];
        aps[i] = ol_aps(ranks[i].meetings, count, NULL).value;
    }
    // Beside a subject, an opponent's APS says too little about anything but those same meetings.
    const double *others = ol_rumble_setup(rumble)->has_subject ? NULL : aps;
    for (int i = 0; i < count; i++) {
        ranks[i].aps = ol_aps_of_shares(ranks[i].meetings, count, others);
    }
    free(aps);
    free(standings);
    qsort(ranks, (size_t)count, sizeof *ranks, by_aps);
    return ranks;
}

void ol_ranking_destroy(OlRank *ranks, const OlRumble *rumble) {
    for (int i = 0; i < ol_rumble_totals(rumble)->row_count; i++) {
        free(ranks[i].meetings.items);
    }
    free(ranks);
}

static void print_row(FILE *out, const OlRank *rank, int place, int name_width) {
    ol_print_side(out, place, rank->standing.row, name_width);
    ol_print_number(out, 7, 2, rank->aps.value);
    ol_print_interval(out, 13, rank->aps);
    ol_print_number(out, 11, 1, rank->survival);
    ol_print_number(out, 8, 0, rank->battles);
    ol_print_number(out, 7, 1, rank->standing.hit_rate);
    ol_print_number(out, 8, 0, rank->standing.row->tallies[OL_TALLY_SKIPPED_TURNS]);
    fputc('\n', out);
}

void ol_rumble_print(const OlRumble *rumble, FILE *out) {
    const OlTotals *totals = ol_rumble_totals(rumble);
    const int width = ol_name_width(totals);
    ol_print_heading(totals, out);
    fprintf(out, "     %-*s     APS 95%% interval Survival %% Battles Hits %% Skipped\n", width,
            "Bot");
    OlRank *ranks = ol_ranking_create(rumble);
    for (int i = 0, place = 1; i < totals->row_count; i++) {
        if (!ol_rumble_left_out(rumble, ranks[i].standing.index)) {
            print_row(out, &ranks[i], place++, width);
        }
    }
    ol_ranking_destroy(ranks, rumble);
    ol_print_faults(totals, out);
    for (int i = 0; i < totals->row_count; i++) {
        if (ol_rumble_left_out(rumble, i)) {
            fputs("Left out: ", out);
            ol_print_text(out, totals->rows[i].side.name, 0);
            fputs(": ", out);
            ol_print_text(out, ol_rumble_left_out(rumble, i), 0);
            fputc('\n', out);
        }
    }
}

// Spreadsheets run a cell that begins like a formula, even in quotes, unless an apostrophe leads.
static void print_csv_text(FILE *out, const char *text) {
    const char first = text[strspn(text, " \t\r\n")];
    fputs(first && strchr("=+-@", first) ? ",\"'" : ",\"", out);
    for (; *text; text++) {
        fprintf(out, *text == '"' ? "%c\"" : "%c", *text);
    }
    fputc('"', out);
}

static void print_csv_row(FILE *out, const OlRumble *rumble, const OlRank *rank) {
    const OlRow *row = rank->standing.row;
    print_csv_text(out, row->side.name);
    print_csv_text(out, row->side.version);
    const double figures[] = {rank->aps.value, rank->aps.low, rank->aps.high, rank->survival};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        fprintf(out, isnan(figures[i]) ? "," : ",%.4f", figures[i]);
    }
    fprintf(out, ",%d,%.0f,%.0f,%.0f", rank->battles, row->tallies[OL_TALLY_ROUNDS],
            row->tallies[OL_TALLY_SCORE], row->tallies[OL_TALLY_LAST_ALIVE]);
    for (int kind = 0; kind < OL_FAULT_KINDS; kind++) {
        fprintf(out, ",%d", row->faults[kind].battles);
    }
    const char *left_out = ol_rumble_left_out(rumble, rank->standing.index);
    print_csv_text(out, left_out ? left_out : "");
    print_csv_text(out, ol_rumble_setup(rumble)->entries[rank->standing.index].path);
}

static void print_csv(FILE *out, const void *rumble) {
    fputs("rank,name,version,aps,aps_low,aps_high,survival_rate,battles,rounds,score,last_alive",
          out);
    for (OlFaultKind kind = 0; kind < OL_FAULT_KINDS; kind++) {
        fprintf(out, ",%s", ol_fault_name(kind));
    }
    fputs(",left_out,path\n", out);
    OlRank *ranks = ol_ranking_create(rumble);
    for (int i = 0; i < ol_rumble_totals(rumble)->row_count; i++) {
        if (!isnan(ranks[i].aps.value)) {
            fprintf(out, "%d", i + 1);
        }
        print_csv_row(out, rumble, &ranks[i]);
        fputc('\n', out);
    }
    ol_ranking_destroy(ranks, rumble);
}

bool ol_rumble_save_csv(const OlRumble *rumble, const char *path) {
    return ol_replace_file_with(path, print_csv, rumble);
}
