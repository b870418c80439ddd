#include "aps.h"

#include "arena/system/memory.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static const double LEAST_SQUARES = 1e-18; // less is rounding, and no sign of luck

void ol_meetings_add(OlMeetings *meetings, OlMeeting meeting) {
    meetings->items = ol_grow(meetings->items, meetings->count, sizeof meeting);
    meetings->items[meetings->count++] = meeting;
}

double ol_pairwise_share(double score, double other_score) {
    return score + other_score > 0 ? 100 * score / (score + other_score) : 50;
}

void ol_pairwise_means(OlMeetings meetings, int pool, int *counts, double *means) {
    for (int i = 0; i < pool; i++) {
        counts[i] = 0;
        means[i] = 0;
    }
    for (int i = 0; i < meetings.count; i++) {
        assert(meetings.items[i].opponent >= 0 && meetings.items[i].opponent < pool);
        counts[meetings.items[i].opponent]++;
        means[meetings.items[i].opponent] += meetings.items[i].value;
    }
    for (int i = 0; i < pool; i++) {
        means[i] = counts[i] ? means[i] / counts[i] : NAN;
    }
}

static bool ends_battle(OlMeetings meetings, int index) {
    return index + 1 == meetings.count ||
           meetings.items[index + 1].battle != meetings.items[index].battle;
}

// A jackknife: the variance follows from how far the APS would move without each battle.
OlEstimate ol_aps(OlMeetings meetings, int pool, const double *others) {
    int *counts = ol_array(pool, sizeof *counts);
    double *means = ol_array(pool, sizeof *means);
    ol_pairwise_means(meetings, pool, counts, means);
    double sum = 0, opponents = 0;
    for (int i = 0; i < pool; i++) {
        sum += counts[i] ? means[i] : 0;
        opponents += counts[i] > 0;
    }
    const double aps = opponents > 0 ? sum / opponents : NAN;
    int battles = 0;
    for (int i = 0; i < meetings.count; i++) {
        battles += ends_battle(meetings, i);
    }
    double squares = 0, shift = 0;
    for (int i = 0; i < meetings.count && battles > 1; i++) {
        const OlMeeting *meeting = &meetings.items[i];
        const int count = counts[meeting->opponent];
        if (count > 1) {
            shift += (meeting->value - means[meeting->opponent]) / (count - 1);
        } else {
            // Each divisor makes up for the part that the meeting has in its own expectation.
            const double lead = others ? aps - others[meeting->opponent] : 0;
            const double expected = others ? 50 + lead * opponents / (opponents + 1) : aps;
            shift +=
                (meeting->value - expected) / (1 - (others ? 2.0 / (battles + 1) : 1.0 / battles));
        }
        if (ends_battle(meetings, i)) {
            squares += shift * shift;
            shift = 0;
        }
    }
    free(counts);
    free(means);
    const double margin =
        squares > LEAST_SQUARES
            ? ol_student_t(battles - 1) * sqrt(squares * (battles - 1) / battles) / opponents
            : NAN;
    return (OlEstimate){aps, aps - margin, aps + margin};
}

OlEstimate ol_aps_of_shares(OlMeetings meetings, int pool, const double *others) {
    const OlEstimate aps = ol_aps(meetings, pool, others);
    return (OlEstimate){aps.value, aps.low < 0 ? 0 : aps.low, aps.high > 100 ? 100 : aps.high};
}
