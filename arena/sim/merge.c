#include "merge.h"

#include "arena/results/ab.h"
#include "arena/results/figures.h"
#include "arena/system/arguments.h"
#include "run.h"

#include <stdlib.h>

enum { ERROR_BYTES = 1024 };

static void merge_into(OlStats **sum, const cJSON *json, const char *path) {
    char error[ERROR_BYTES];
    OlStats *run = ol_stats_from_json(json, error, sizeof error);
    if (!run || (*sum && !ol_stats_merge(*sum, run, error, sizeof error))) {
        ol_stats_destroy(run);
        ol_die(EXIT_FAILURE, "cannot merge %s: %s", path, error);
    }
    if (*sum) {
        ol_stats_destroy(run);
    } else {
        *sum = run;
    }
}

// Tests that stopped by their own results may still be joined: laid end to end, their pairs are
// one sequence like any other, and the interval holds wherever that ends.
static void merge_file(OlAbTest *sum, const char *path) {
    OlError error;
    cJSON *json = ol_load_json(path, &error);
    if (!json) {
        ol_die(EXIT_FAILURE, "cannot merge %s: %s", path, error.text);
    }
    if (ol_json_field(json, "rumble")) {
        ol_die(EXIT_FAILURE, "cannot merge %s: it is a rumble, whose ranking would be lost", path);
    }
    const bool is_test = ol_json_field(json, "verdict");
    if (sum->a && is_test != (sum->b != NULL)) {
        ol_die(EXIT_FAILURE, "cannot merge %s: A/B tests merge only with each other", path);
    }
    merge_into(&sum->a, is_test ? ol_json_field(json, "a") : json, path);
    if (is_test) {
        merge_into(&sum->b, ol_json_field(json, "b"), path);
        if (ol_stats_battle_count(sum->a) != ol_stats_battle_count(sum->b)) {
            ol_die(EXIT_FAILURE, "cannot merge %s: its battles are not in pairs", path);
        }
    }
    cJSON_Delete(json);
}

void ol_merge(const OlSimOptions *options) {
    // Plain runs are summed in `a` alone.
    OlAbTest sum = {.error_rate = options->error_rate, .margin = options->margin};
    for (int i = 0; i < options->file_count; i++) {
        merge_file(&sum, options->files[i]);
    }
    if (sum.b) {
        ol_ab_judge(&sum);
        ol_ab_print(&sum, options->out);
        ol_sim_save(options, ol_ab_to_json(&sum));
    } else {
        ol_stats_print(sum.a, options->out);
        ol_sim_save(options, ol_stats_to_json(sum.a));
    }
    ol_ab_free(&sum);
}
