// outlast-report: a recording as a picture or a page, with its standings.
#include "arena/common/arguments.h"
#include "arena/recording/recording.h"
#include "arena/stats/fanout.h"
#include "page.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char USAGE[] =
    "Usage: outlast-report RECORDING [--output FILE] [--round N] [--json FILE]\n"
    "Draws a .battle.gz, ours or the official recorder's, and prints its standings.\n"
    "\n"
    "  -o, --output FILE  a .html page of every round, or a .svg picture of one\n"
    "                     (default: the recording's name with .html, beside it)\n"
    "  --round N          only this round (for a picture, the default is 1)\n"
    "  --json FILE        also writes the statistics; - is the standard output\n"
    "  --help, --version\n";

typedef struct Options {
    const char *recording, *json_path;
    char output[PATH_MAX];
    bool svg;
    int round;
} Options;

// Its length without that ending, or its whole length.
static int stem_length(const char *path, const char *ending) {
    const size_t length = strlen(path), cut = strlen(ending);
    return (int)(length >= cut && strcasecmp(path + length - cut, ending) == 0 ? length - cut
                                                                               : length);
}

static bool ends_in(const char *path, const char *ending) {
    return path[stem_length(path, ending)] != '\0';
}

static void settle_output(Options *options, const char *asked) {
    const char *path = asked ? asked : options->recording;
    const int kept = asked ? (int)strlen(path) : stem_length(path, ".battle.gz");
    if (snprintf(options->output, PATH_MAX, "%.*s%s", kept, path, asked ? "" : ".html") >=
        PATH_MAX) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", path, strerror(ENAMETOOLONG));
    }
    options->svg = ends_in(options->output, ".svg");
    if (!options->svg && !ends_in(options->output, ".html")) {
        ol_die(OL_EXIT_BAD_USAGE, "--output must end in .html or .svg, unlike \"%s\"", path);
    }
    if (options->svg && !options->round) {
        options->round = 1;
    }
}

static void parse_options(Options *options, int argc, char **argv) {
    static const struct option FLAGS[] = {{"output", 1, NULL, 'o'},  {"round", 1, NULL, 'r'},
                                          {"json", 1, NULL, 'j'},    {"help", 0, NULL, 'h'},
                                          {"version", 0, NULL, 'v'}, {NULL, 0, NULL, 0}};
    const char *output = NULL;
    for (int flag; (flag = getopt_long(argc, argv, "o:h", FLAGS, NULL)) != -1;) {
        if (flag == 'o') {
            output = optarg;
        } else if (flag == 'r') {
            options->round = ol_argument_int("--round", optarg, 1, INT_MAX);
        } else if (flag == 'j') {
            ol_argument_output("--json", optarg);
            options->json_path = optarg;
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
    options->recording = argv[optind];
    settle_output(options, output);
}

static void write_report(const Options *options, const OlPage *page, const OlStats *stats) {
    FILE *file = fopen(options->output, "w");
    if (file && options->svg) {
        ol_page_write_svg(page, file);
    } else if (file) {
        const char *slash = strrchr(options->recording, '/');
        ol_page_write_html(page, slash ? slash + 1 : options->recording, stats, file);
    }
    if (!file || ferror(file) || fclose(file) != 0) {
        ol_die(EXIT_FAILURE, "cannot write %s: %s", options->output, strerror(errno));
    }
}

int main(int argc, char **argv) {
    static Options options;
    parse_options(&options, argc, argv);
    setlocale(LC_CTYPE, "C.UTF-8");

    OlPage *page = ol_page_create(options.round);
    OlStats *stats = ol_stats_create("recording");
    OlFanout fanout = {{ol_page_sink(page), ol_stats_sink(stats)}};
    char error[PATH_MAX + 256];
    const bool whole =
        ol_recording_read(options.recording, ol_fanout_sink(&fanout), error, sizeof error);
    if (!whole) {
        fprintf(stderr, "error: %s\n", error);
    }
    // What came before any damage is still worth drawing.
    const bool drawn = ol_page_finish(page) > 0;
    if (drawn) {
        FILE *out = options.json_path && strcmp(options.json_path, "-") == 0 ? stderr : stdout;
        write_report(&options, page, stats);
        if (ol_stats_battle_count(stats) > 0) {
            ol_stats_print(stats, out);
        } else {
            fputs("The game did not finish, so there are no standings.\n", out);
        }
        fprintf(out, "Wrote %s\n", options.output);
        if (options.json_path && !ol_stats_save(stats, options.json_path)) {
            ol_die(EXIT_FAILURE, "cannot write %s: %s", options.json_path, strerror(errno));
        }
    } else if (whole) {
        fprintf(stderr, "error: %s has no round %d; its last is %d\n", options.recording,
                options.round ? options.round : 1, ol_page_last_round(page));
    }
    ol_page_destroy(page);
    ol_stats_destroy(stats);
    return whole && drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
