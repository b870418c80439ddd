// outlast-report: a recording as a page with a player or as a picture, with its standings.
#include "arena/viewer/report.h"
#include "arena/recording/recording.h"
#include "arena/results/stored.h"
#include "arena/system/arguments.h"
#include "arena/system/flags.h"
#include "arena/system/output.h"
#include "arena/viewer/html.h"
#include "arena/viewer/picture.h"
#include "arena/viewer/rumble_page.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct Options {
    const char *output, *json;
    int round;
} Options;

static const OlFlag FLAGS[] = {
    {OL_FLAG(Options, output, "output", "FILE",
             "a .html page, or a .svg picture of one round (default: the input's name with .html)"),
     .letter = 'o'},
    {OL_FLAG(Options, round, "round", "N", "only this round; a picture otherwise has the first"),
     .min = 1, .max = INT_MAX},
    {OL_FLAG(Options, json, "json", "FILE",
             "also writes the statistics; - is the standard output")},
    {0},
};

static const OlUsage USAGE = {
    .program = "outlast-report",
    .summary = "makes a page that replays a recording, and prints its standings",
    .operands = "RECORDING|RUMBLE.json",
    .notes = "A recording is a .battle.gz, ours or the official recorder's. For a rumble's results "
             "it makes a page of the ranking, and one for each recording.",
    .flags = FLAGS,
};

static bool is_rumble(const OlReport *report) {
    return ol_ends_in(report->input, ".json") && !ol_is_recording(report->input);
}

static void settle_output(OlReport *report, const char *asked) {
    if (!asked) {
        ol_report_beside_input(report, is_rumble(report) ? ".json" : ".battle.gz");
    } else if (snprintf(report->output, PATH_MAX, "%s", asked) >= PATH_MAX) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", asked, strerror(ENAMETOOLONG));
    }
    report->svg = ol_ends_in(report->output, ".svg");
    if (!report->svg && !ol_ends_in(report->output, ".html")) {
        ol_die(OL_EXIT_BAD_USAGE, "--output must end in .html or .svg, unlike \"%s\"", asked);
    }
    if (report->svg && !report->round) {
        report->round = 1;
    }
}

static void check_outputs(const OlReport *report) {
    if (is_rumble(report) && (report->round || report->json_path)) {
        ol_die(OL_EXIT_BAD_USAGE, "--round, --json and pictures are for a recording, not for %s",
               report->input);
    }
    OlError error;
    const bool own = report->svg ? ol_is_picture(report->output) : ol_is_page(report->output);
    if (!ol_claim_file(report->output, own, &error)) {
        ol_die(OL_EXIT_BAD_USAGE, "--output: %s", error.text);
    }
    const char *json = report->json_path;
    if (json && (ol_ends_in(json, ".html") || ol_ends_in(json, ".svg"))) {
        ol_die(OL_EXIT_BAD_USAGE, "--json writes statistics; for %s, use --output", json);
    }
    if (json && !ol_claim_file(json, ol_kind_of_file(json) == OL_PLAIN_RESULTS, &error)) {
        ol_die(OL_EXIT_BAD_USAGE, "--json: %s", error.text);
    }
}

static void parse_options(OlReport *report, int argc, char **argv) {
    Options options = {0};
    if (ol_read_flags(&USAGE, &options, argc, argv) != argc - 1) {
        ol_die(OL_EXIT_BAD_USAGE, "name one recording; see outlast-report --help");
    }
    *report = (OlReport){argv[argc - 1], .json_path = options.json, .round = options.round,
                         .table = options.json && strcmp(options.json, "-") == 0 ? stderr : stdout};
    settle_output(report, options.output);
    check_outputs(report);
}

int main(int argc, char **argv) {
    static OlReport report;
    ol_check_stdout_at_exit();
    parse_options(&report, argc, argv);
    setlocale(LC_CTYPE, "C.UTF-8");
    const bool done = is_rumble(&report) ? ol_report_rumble(&report) : ol_report_recording(&report);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
