#include "stored_runs.h"

#include "arena/results/ab.h"
#include "arena/results/compare.h"
#include "arena/results/figures.h"
#include "arena/results/saved.h"
#include "arena/system/arguments.h"
#include "publish.h"

#include <stdlib.h>

enum { MOST_MISSING_SHOWN = 10 };

static void add_file(OlStored *stored, const char *verb, const char *path) {
    OlError error;
    cJSON *json = ol_load_json(path, &error);
    const bool added = json && ol_stored_add(stored, json, &error);
    cJSON_Delete(json);
    if (!added) {
        ol_die(EXIT_FAILURE, "cannot %s %s: %s", verb, path, error.text);
    }
}

// Its JSON is still of use, to merge with the rest or to resume.
static void refuse_to_rank(const OlRun *run, const OlRumble *rumble) {
    const int played = ol_rumble_played(rumble), missing = ol_rumble_remaining(rumble);
    fprintf(stderr, "error: the parts hold %d of %d battles, so nobody is ranked. Missing:", played,
            played + missing);
    int entries[OL_MAX_BOTS];
    for (int battle = 0, shown = 0; shown < missing && shown < MOST_MISSING_SHOWN; battle++) {
        if (ol_rumble_lineup(rumble, battle, entries) > 0) {
            fprintf(stderr, "%s %d", shown++ ? "," : "", battle + 1);
        }
    }
    fputs(missing > MOST_MISSING_SHOWN ? ", ...\n" : "\n", stderr);
    if (ol_saves_progress(run)) {
        ol_save_progress(run, ol_rumble_to_json(rumble));
    }
}

bool ol_merge_files(OlRun *run) {
    const OlRunOptions *options = run->options;
    static OlStored sum;
    for (int i = 0; i < options->operand_count; i++) {
        add_file(&sum, "merge", options->operands[i]);
    }
    ol_claim_results(options, sum.rumble ? OL_RUMBLE_RESULTS
                              : sum.b    ? OL_AB_RESULTS
                                         : OL_PLAIN_RESULTS);
    FILE *out = ol_table_stream(options);
    bool complete = false;
    if (sum.rumble && ol_rumble_remaining(sum.rumble) > 0) {
        refuse_to_rank(run, sum.rumble);
    } else if (sum.b && options->csv_path) {
        ol_die(OL_EXIT_BAD_USAGE, "an A/B test has no standings for --csv");
    } else if (sum.b) {
        // Tests that stopped by their own results may still be joined: laid end to end, their pairs
        // are one sequence like any other, and the interval holds wherever that ends.
        OlAbTest test = {
            .a = sum.a, .b = sum.b, .error_rate = options->error_rate, .margin = options->margin};
        ol_ab_judge(&test);
        complete = ol_publish(run, ol_ab_to_json(&test));
        ol_ab_print(&test, out);
    } else {
        complete = ol_publish_table(run, sum.rumble ? ol_rumble_to_json(sum.rumble)
                                                    : ol_stats_to_json(sum.a));
    }
    ol_stored_free(&sum);
    return complete;
}

bool ol_compare_files(OlRun *run) {
    char *const *paths = run->options->operands;
    static OlStored sides[2];
    ol_claim_results(run->options, OL_COMPARISON);
    for (int i = 0; i < 2; i++) {
        add_file(&sides[i], "read", paths[i]);
        if (!sides[i].rumble) {
            ol_die(EXIT_FAILURE, "cannot read %s: it is not a rumble's results", paths[i]);
        }
    }
    OlError error;
    OlComparison comparison;
    if (!ol_rumble_compare(sides[0].rumble, sides[1].rumble, &comparison, &error)) {
        ol_die(EXIT_FAILURE, "cannot compare %s with %s: %s", paths[1], paths[0], error.text);
    }
    const bool saved = ol_publish(run, ol_comparison_to_json(&comparison));
    ol_comparison_print(&comparison, ol_table_stream(run->options));
    ol_stored_free(&sides[0]);
    ol_stored_free(&sides[1]);
    return saved;
}
