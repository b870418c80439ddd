#include "compare.h"

#include "aps.h"
#include "arena/results/figures.h"
#include "arena/results/table.h"
#include "arena/system/memory.h"

#include <stdlib.h>

static bool same_lineup(const OlSample *a, const OlSample *b) {
    bool same = a->outcome_count == b->outcome_count && ol_sample_outcome(a, 0);
    for (int i = 0; same && i < a->outcome_count; i++) {
        same = ol_sample_outcome(b, a->outcomes[i].row);
    }
    return same;
}

static double subject_share(const OlSample *sample, int opponent) {
    return ol_pairwise_share(ol_sample_outcome(sample, 0)->score,
                             ol_sample_outcome(sample, opponent)->score);
}

typedef struct Shares {
    OlMeetings a, b, differences;
} Shares;

static void add_pair(Shares *shares, OlComparison *comparison, const OlSample *a,
                     const OlSample *b) {
    const int before = shares->a.count, pair = comparison->pairs;
    for (int i = 0; i < a->outcome_count; i++) {
        const int row = a->outcomes[i].row;
        if (row > 0 && !ol_rumble_left_out(comparison->a, row) &&
            !ol_rumble_left_out(comparison->b, row)) {
            const double a_share = subject_share(a, row), b_share = subject_share(b, row);
            ol_meetings_add(&shares->a, (OlMeeting){pair, row, a_share});
            ol_meetings_add(&shares->b, (OlMeeting){pair, row, b_share});
            ol_meetings_add(&shares->differences, (OlMeeting){pair, row, b_share - a_share});
        }
    }
    comparison->pairs += shares->a.count > before;
}

static void measure(OlComparison *comparison) {
    const OlTotals *a = ol_rumble_totals(comparison->a), *b = ol_rumble_totals(comparison->b);
    const int planned = ol_rumble_setup(comparison->a)->battles;
    int *places = ol_array(planned, sizeof *places); // of A's battles by number, from 1
    for (int i = 0; i < a->battles.count; i++) {
        places[ol_rumble_battles(comparison->a)[i].number] = i + 1;
    }
    Shares shares = {0};
    for (int i = 0; i < b->battles.count; i++) {
        const int number = ol_rumble_battles(comparison->b)[i].number;
        const int place = number < planned ? places[number] : 0;
        if (place && same_lineup(&a->battles.items[place - 1], &b->battles.items[i])) {
            add_pair(&shares, comparison, &a->battles.items[place - 1], &b->battles.items[i]);
        }
    }
    comparison->a_aps = ol_aps_of_shares(shares.a, a->row_count, NULL);
    comparison->b_aps = ol_aps_of_shares(shares.b, a->row_count, NULL);
    comparison->difference = ol_aps(shares.differences, a->row_count, NULL);
    free(shares.a.items);
    free(shares.b.items);
    free(shares.differences.items);
    free(places);
}

bool ol_rumble_compare(const OlRumble *a, const OlRumble *b, OlComparison *comparison, char *error,
                       size_t error_size) {
    const OlRumbleSetup *first = ol_rumble_setup(a), *second = ol_rumble_setup(b);
    if (!first->has_subject || !second->has_subject) {
        snprintf(error, error_size,
                 "each rumble needs a bot under test, from --subject or --brain");
        return false;
    }
    char reason[4 * OL_NAME_BYTES];
    if (!ol_same_seed(second, first, reason, sizeof reason) ||
        !ol_same_pool(second, first, reason, sizeof reason)) {
        snprintf(error, error_size, "the second rumble is unlike the first: %s", reason);
        return false;
    }
    *comparison = (OlComparison){.a = a, .b = b};
    measure(comparison);
    snprintf(error, error_size, "the two rumbles have no finished line-up in common");
    return comparison->pairs > 0;
}

static void print_estimate(FILE *out, const char *format, OlEstimate estimate) {
    fprintf(out, format, estimate.value);
    if (!isnan(estimate.low)) {
        fputs(" (95% interval ", out);
        fprintf(out, format, estimate.low);
        fputs(" to ", out);
        fprintf(out, format, estimate.high);
        fputc(')', out);
    }
}

static void print_subject(FILE *out, const char *letter, const OlRumble *rumble, OlEstimate aps) {
    fprintf(out, "%s: ", letter);
    ol_print_text(out, ol_rumble_setup(rumble)->entries[0].label, 0);
    fputs(", APS ", out);
    print_estimate(out, "%.2f", aps);
    fputs(", with ", out);
    ol_print_text(out, ol_rumble_setup(rumble)->settings, 0);
    fputc('\n', out);
    ol_print_faults(ol_rumble_totals(rumble), out);
}

void ol_comparison_print(const OlComparison *comparison, FILE *out) {
    print_subject(out, "A", comparison->a, comparison->a_aps);
    print_subject(out, "B", comparison->b, comparison->b_aps);
    fputs("B - A: ", out);
    print_estimate(out, "%+.2f", comparison->difference);
    fprintf(out, " points of APS on the same %d line-up%s\n", comparison->pairs,
            comparison->pairs == 1 ? "" : "s");
}

static void add_subject(cJSON *json, const OlRumble *rumble, OlEstimate aps) {
    const OlRumbleSetup *setup = ol_rumble_setup(rumble);
    cJSON_AddStringToObject(json, "name", setup->entries[0].label);
    cJSON_AddStringToObject(json, "version", setup->entries[0].version);
    cJSON_AddStringToObject(json, "path", setup->entries[0].path);
    cJSON_AddStringToObject(json, "settings", setup->settings);
    ol_add_estimate(json, "aps", aps);
}

cJSON *ol_comparison_to_json(const OlComparison *comparison) {
    cJSON *json = cJSON_CreateObject();
    ol_add_estimate(json, "difference", comparison->difference);
    cJSON_AddNumberToObject(json, "pairs", comparison->pairs);
    add_subject(cJSON_AddObjectToObject(json, "a"), comparison->a, comparison->a_aps);
    add_subject(cJSON_AddObjectToObject(json, "b"), comparison->b, comparison->b_aps);
    return json;
}
