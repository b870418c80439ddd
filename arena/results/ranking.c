#include "ranking.h"

#include "arena/system/memory.h"

#include <stdlib.h>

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
