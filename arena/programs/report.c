// outlast-report: a recording as a page with a player or as a picture, with its standings.
#include "arena/viewer/report.h"
#include "arena/recording/recording.h"
#include "arena/system/arguments.h"
#include "arena/system/output.h"
#include "arena/viewer/rumble_page.h"

#include <errno.h>
#include <getopt.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "Usage: outlast-report RECORDING [--output FILE] [--round N] [--json FILE]\n"
    "       outlast-report RUMBLE.json [--output FILE]\n"
    "Makes a page that replays a .battle.gz, ours or the official recorder's, and prints its\n"
    "standings. For a rumble's results it makes a page of the ranking, and one for each "
    "recording.\n"
    "\n"
    "  -o, --output FILE  a .html page of every round, or a .svg picture of one\n"
    "                     (default: the input's name with .html, beside it)\n"
    "  --round N          only this round (for a picture, the default is 1)\n"
    "  --json FILE        also writes the statistics; - is the standard output\n"
    "  --help, --version\n";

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

static void refuse_recording(const char *flag, const char *path) {
    if (ol_is_recording(path)) {
        ol_die(OL_EXIT_BAD_USAGE, "%s names the file to write, but %s is a recording", flag, path);
    }
}

static void check_outputs(const OlReport *report) {
    if (is_rumble(report) && (report->round || report->json_path)) {
        ol_die(OL_EXIT_BAD_USAGE, "--round, --json and pictures are for a recording, not for %s",
               report->input);
    }
    refuse_recording("--output", report->output);
    if (report->json_path) {
        refuse_recording("--json", report->json_path);
        if (ol_ends_in(report->json_path, ".html") || ol_ends_in(report->json_path, ".svg")) {
            ol_die(OL_EXIT_BAD_USAGE, "--json writes statistics; for %s, use --output",
                   report->json_path);
        }
        ol_argument_output("--json", report->json_path);
    }
}

static void parse_options(OlReport *report, int argc, char **argv) {
    static const struct option FLAGS[] = {{"output", 1, NULL, 'o'},  {"round", 1, NULL, 'r'},
                                          {"json", 1, NULL, 'j'},    {"help", 0, NULL, 'h'},
                                          {"version", 0, NULL, 'v'}, {NULL, 0, NULL, 0}};
    const char *output = NULL;
    for (int flag; (flag = getopt_long(argc, argv, "o:h", FLAGS, NULL)) != -1;) {
        if (flag == 'o') {
            output = optarg;
        } else if (flag == 'r') {
            report->round = ol_argument_int("--round", optarg, 1, INT_MAX);
        } else if (flag == 'j') {
            report->json_path = optarg;
        } else if (flag == '?') {
            ol_die(OL_EXIT_BAD_USAGE, "see outlast-report --help");
        } else {
            fputs(flag == 'h' ? USAGE : "outlast-report " OUTLAST_VERSION "\n", stdout);
            exit(EXIT_SUCCESS);
        }
    }
    if (argc - optind != 1) {
        ol_die(OL_EXIT_BAD_USAGE, "name one recording; see outlast-report --help");
    }
    report->input = argv[optind];
    report->table = report->json_path && strcmp(report->json_path, "-") == 0 ? stderr : stdout;
    settle_output(report, output);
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
