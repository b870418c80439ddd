#include "ab.h"

#include "figures.h"
#include "table.h"

#include <assert.h>

static const double WHOLE_SHARE = 100; // no difference is greater

// Pairs that all agree decide once they would have shown an exception that is this common.
static const double EXCEPTION_RATE = 0.2;

static double difference_in(const OlAbTest *test, int pair) {
    return ol_stats_our_share(test->b, pair) - ol_stats_our_share(test->a, pair);
}

void ol_ab_weigh(OlAbTest *test) {
    OlEstimate gain = ol_sequential_estimate(&test->differences, test->error_rate);
    test->difference = isfinite(gain.low) ? (OlEstimate){gain.value, fmax(gain.low, -WHOLE_SHARE),
                                                         fmin(gain.high, WHOLE_SHARE)}
                                          : (OlEstimate){gain.value, NAN, NAN};
    if (isnan(gain.low) && pow(1 - EXCEPTION_RATE, test->differences.count) <= test->error_rate) {
        gain.low = gain.high = gain.value;
    }
    test->verdict = gain.low > 0                                             ? OL_B_IS_BETTER
                    : gain.high < 0                                          ? OL_B_IS_WORSE
                    : gain.low >= -test->margin && gain.high <= test->margin ? OL_EQUAL
                                                                             : OL_UNDECIDED;
}

void ol_ab_judge(OlAbTest *test) {
    const int pairs = ol_stats_battle_count(test->b);
    assert(pairs == ol_stats_battle_count(test->a) && pairs >= test->differences.count);
    for (int pair = test->differences.count; pair < pairs; pair++) {
        ol_ratio_add(&test->differences, difference_in(test, pair), 1);
    }
    ol_ab_weigh(test);
}

void ol_ab_word_pair(const OlAbTest *test, char line[OL_AB_LINE_BYTES]) {
    const int pairs = test->differences.count;
    assert(pairs > 0);
    const OlEstimate mean = test->difference;
    snprintf(line, OL_AB_LINE_BYTES,
             isnan(mean.low)
                 ? "pair %d: B - A = %+.2f points of share; mean %+.2f"
                 : "pair %d: B - A = %+.2f points of share; mean %+.2f (%+.2f to %+.2f)",
             pairs, difference_in(test, pairs - 1), mean.value, mean.low, mean.high);
}

void ol_ab_free(OlAbTest *test) {
    ol_stats_destroy(test->a);
    ol_stats_destroy(test->b);
}

// The share is the mean of the battles' shares, as the difference is the mean of the pairs'.
static void print_variant(const char *label, const OlStats *stats, FILE *out) {
    const int battles = ol_stats_battle_count(stats);
    double shares = 0;
    for (int i = 0; i < battles; i++) {
        shares += ol_stats_our_share(stats, i);
    }
    cJSON *json = ol_stats_to_json(stats);
    const cJSON *bots = ol_json_field(json, "bots"), *bot;
    cJSON_ArrayForEach(bot, bots) {
        if (cJSON_IsTrue(ol_json_field(bot, "ours"))) {
            ol_print_line(out,
                          "%s: %s, share %.2f%%, last alive in %.1f%% of rounds, mean place %.2f",
                          label, ol_text_of(bot, "name"), shares / battles,
                          ol_figure_of(bot, "last_alive_rate"), ol_figure_of(bot, "mean_place"));
        }
    }
    ol_print_faults(json, out);
    cJSON_Delete(json);
}

void ol_ab_print(const OlAbTest *test, FILE *out) {
    static const char *const VERDICTS[] = {
        [OL_UNDECIDED] = "Undecided: more --battles would narrow the interval.",
        [OL_B_IS_BETTER] = "B is better.",
        [OL_B_IS_WORSE] = "B is worse.",
        [OL_EQUAL] = "Equal, to within the margin.",
    };
    const int pairs = test->differences.count;
    if (pairs > 0) {
        print_variant("A", test->a, out);
        print_variant("B", test->b, out);
        fprintf(out, "B - A: %+.2f points of share", test->difference.value);
        if (!isnan(test->difference.low)) {
            fprintf(out, " (%g%% interval %+.2f to %+.2f)", 100 * (1 - test->error_rate),
                    test->difference.low, test->difference.high);
        }
        fprintf(out, " after %d pair%s of battles\n", pairs, pairs == 1 ? "" : "s");
    }
    fprintf(out, "%s\n", VERDICTS[test->verdict]);
    if (pairs > 0 && test->differences.top_squared == 0) {
        fputs("Every pair scored alike: the change made no difference in these battles.\n", out);
    }
}

cJSON *ol_ab_to_json(const OlAbTest *test) {
    static const char *const VERDICTS[] = {[OL_UNDECIDED] = "undecided",
                                           [OL_B_IS_BETTER] = "better",
                                           [OL_B_IS_WORSE] = "worse",
                                           [OL_EQUAL] = "equal"};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "verdict", VERDICTS[test->verdict]);
    ol_add_estimate(json, "difference", test->difference);
    cJSON_AddNumberToObject(json, "pairs", test->differences.count);
    cJSON_AddNumberToObject(json, "alpha", test->error_rate);
    cJSON_AddNumberToObject(json, "margin", test->margin);
    cJSON_AddItemToObject(json, "a", ol_stats_to_json(test->a));
    cJSON_AddItemToObject(json, "b", ol_stats_to_json(test->b));
    return json;
}
