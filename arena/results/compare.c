#include "compare.h"

#include "aps.h"
#include "arena/results/figures.h"
#include "arena/results/saved.h"
#include "arena/results/table.h"
#include "arena/system/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ESTIMATE_BYTES = 64 };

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
    const OlEstimate gain = ol_aps(shares.differences, a->row_count, NULL);
    comparison->difference = // two shares differ by at most 100
        (OlEstimate){gain.value, gain.low < -100 ? -100 : gain.low,
                     gain.high > 100 ? 100 : gain.high};
    free(shares.a.items);
    free(shares.b.items);
    free(shares.differences.items);
    free(places);
}

// Settings give those of the game first, and then the subject's own.
static int game_settings_length(const char *settings) {
    const char *own = strstr(settings, " --set ");
    return (int)(own ? (size_t)(own - settings) : strlen(settings));
}

static bool same_game_settings(const char *theirs, const char *ours, OlError *error) {
    const int length = game_settings_length(theirs), our_length = game_settings_length(ours);
    return (length == our_length && strncmp(theirs, ours, (size_t)length) == 0) ||
           ol_fail(error, "it was played with \"%.*s\", not \"%.*s\"", length, theirs, our_length,
                   ours);
}

// A brain's checksum is that of all our brains, so it changes with a subject that is one.
static bool same_pool(const OlRumble *theirs, const OlRumble *ours, OlError *error) {
    const OlEntry *their = ol_rumble_setup(theirs)->entries, *our = ol_rumble_setup(ours)->entries;
    bool same = true;
    for (int i = 1; same && i < ol_drawn_entries(ol_rumble_setup(ours)); i++) {
        same = (!our[i].path[0] && strcmp(their[i].name, our[i].name) == 0 &&
                strcmp(their[i].version, our[i].version) == 0) ||
               ol_same_entry(theirs, ours, i, error);
    }
    return same;
}

bool ol_rumble_compare(const OlRumble *a, const OlRumble *b, OlComparison *comparison,
                       OlError *error) {
    const OlRumbleSetup *first = ol_rumble_setup(a), *second = ol_rumble_setup(b);
    if (!first->has_subject || !second->has_subject) {
        return ol_fail(error, "each rumble needs a bot under test, from --subject or --brain");
    }
    OlError reason;
    if (!ol_same_draw(second, first, &reason) || !same_pool(b, a, &reason) ||
        !same_game_settings(second->settings, first->settings, &reason)) {
        return ol_fail(error, "the second rumble is unlike the first: %s", reason.text);
    }
    *comparison = (OlComparison){.a = a, .b = b};
    measure(comparison);
    return comparison->pairs > 0 ||
           ol_fail(error, "the two rumbles have no finished line-up in common");
}

static const char *word_estimate(OlEstimate estimate, bool with_sign, char text[ESTIMATE_BYTES]) {
    snprintf(text, ESTIMATE_BYTES,
             isnan(estimate.low) ? with_sign ? "%+.2f" : "%.2f"
             : with_sign         ? "%+.2f (95%% interval %+.2f to %+.2f)"
                                 : "%.2f (95%% interval %.2f to %.2f)",
             estimate.value, estimate.low, estimate.high);
    return text;
}

static void print_subject(FILE *out, const char *letter, const OlRumble *rumble, OlEstimate aps) {
    const OlRumbleSetup *setup = ol_rumble_setup(rumble);
    char text[ESTIMATE_BYTES];
    ol_print_line(out, "%s: %s, pairwise APS %s, with %s", letter, setup->entries[0].label,
                  word_estimate(aps, false, text), setup->settings);
    cJSON *json = ol_rumble_to_json(rumble);
    ol_print_faults(json, out);
    cJSON_Delete(json);
}

void ol_comparison_print(const OlComparison *comparison, FILE *out) {
    print_subject(out, "A", comparison->a, comparison->a_aps);
    print_subject(out, "B", comparison->b, comparison->b_aps);
    char text[ESTIMATE_BYTES];
    fprintf(out, "B - A: %s points of pairwise APS on the same %d line-up%s\n",
            word_estimate(comparison->difference, true, text), comparison->pairs,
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
