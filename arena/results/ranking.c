#include "ranking.h"

#include "arena/system/memory.h"

#include <stdlib.h>

// Rounds, counted once for each opponent.
typedef struct Contests {
    double fought; // with those that are not left out
    double lost_to_left_out;
} Contests;

static void add_battle(OlRank *ranks, Contests *contests, const OlRumble *rumble, int battle) {
    const OlSample *sample = &ol_rumble_totals(rumble)->battles.items[battle];
    for (int i = 0; i < sample->outcome_count; i++) {
        const OlOutcome *own = &sample->outcomes[i];
        ranks[own->row].battles++;
        for (int k = 0; k < sample->outcome_count && !ol_rumble_left_out(rumble, own->row); k++) {
            const OlOutcome *other = &sample->outcomes[k];
            if (ol_rumble_left_out(rumble, other->row)) {
                contests[own->row].lost_to_left_out += ol_sample_outlived(sample, k, i);
            } else if (other != own) {
                contests[own->row].fought += sample->rounds;
                ol_meetings_add(
                    &ranks[own->row].meetings,
                    (OlMeeting){battle, other->row, ol_pairwise_share(own->score, other->score)});
            }
        }
    }
}

static void add_battles(OlRank *ranks, const OlRumble *rumble) {
    const OlTotals *totals = ol_rumble_totals(rumble);
    Contests *contests = ol_array(totals->row_count, sizeof *contests);
    for (int battle = 0; battle < totals->battles.count; battle++) {
        add_battle(ranks, contests, rumble, battle);
    }
    for (int row = 0; row < totals->row_count; row++) {
        // A bot in place P of a round was outlived by P - 1 others.
        const double *tallies = totals->rows[row].tallies;
        const double lost =
            tallies[OL_TALLY_PLACES] - tallies[OL_TALLY_ROUNDS] - contests[row].lost_to_left_out;
        ranks[row].survival =
            contests[row].fought > 0 ? 100 * (1 - lost / contests[row].fought) : NAN;
    }
    free(contests);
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
    add_battles(ranks, rumble);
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
