#include "report.h"

#include "arena/recording/recording.h"
#include "arena/results/fanout.h"
#include "arena/system/arguments.h"
#include "arena/system/output.h"
#include "arena/viewer/replay.h"
#include "page.h"
#include "protocol/text.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

typedef struct Draft {
    const OlReport *report;
    OlPage *page;
    OlRecordedGames *games;
    bool damaged;
} Draft;

bool ol_ends_in(const char *path, const char *ending) {
    const size_t length = strlen(path), cut = strlen(ending);
    return length >= cut && strcasecmp(path + length - cut, ending) == 0;
}

void ol_report_beside_input(OlReport *report, const char *ending) {
    const char *path = report->input;
    const size_t kept = strlen(path) - (ol_ends_in(path, ending) ? strlen(ending) : 0);
    if (snprintf(report->output, PATH_MAX, "%.*s.html", (int)kept, path) >= PATH_MAX) {
        ol_die(OL_EXIT_BAD_USAGE, "%s: %s", path, strerror(ENAMETOOLONG));
    }
}

const char *ol_report_title(const OlReport *report) {
    const char *slash = strrchr(report->input, '/');
    return slash ? slash + 1 : report->input;
}

static void write_page(FILE *out, const void *context) {
    const Draft *draft = context;
    ol_page_write(draft->page, ol_report_title(draft->report), draft->damaged, draft->games, out);
}

static bool save_json(const Draft *draft) {
    const char *path = draft->report->json_path;
    const char *reason = NULL;
    const OlStats *stats = ol_games_pooled(draft->games, &reason);
    if (!stats) {
        fprintf(stderr, "error: --json wrote nothing, since %s\n", reason);
    } else if (!ol_stats_save(stats, path)) {
        fprintf(stderr, "error: cannot write %s: %s\n", path, strerror(errno));
        return false;
    }
    return stats != NULL;
}

static bool save(const Draft *draft) {
    const OlReport *report = draft->report;
    if (!ol_replace_file_with(report->output, write_page, draft)) {
        fprintf(stderr, "error: cannot write %s: %s\n", report->output, strerror(errno));
        return false;
    }
    if (*ol_page_left_out(draft->page)) {
        fprintf(stderr, "warning: %s\n", ol_page_left_out(draft->page));
    }
    if (report->table) {
        ol_games_print(draft->games, report->table);
        fprintf(report->table, "Wrote %s\n", report->output);
    }
    return !report->json_path || save_json(draft);
}

bool ol_report_recording(const OlReport *report) {
    OlPage *page = ol_page_create((OlPageSetup){report->round, report->svg, OL_REPLAY_MOST_BYTES});
    Draft draft = {.report = report, .page = page, .games = ol_games_create()};
    OlFanout fanout = {{ol_page_sink(page), ol_games_sink(draft.games)}};
    OlError error;
    const bool whole = ol_recording_read_games(report->input, ol_fanout_sink(&fanout), &error);
    draft.damaged = !whole;
    if (!whole) {
        ol_make_printable(error.text);
        fprintf(stderr, "error: %s\n", error.text);
    }
    const bool drawn = ol_page_finish(page) > 0;
    if (whole && !drawn) {
        fprintf(stderr, "error: %s has no round %d; its last is %d\n", report->input,
                report->round ? report->round : 1, ol_page_last_round(page));
    }
    const bool saved = drawn && save(&draft);
    ol_page_destroy(page);
    ol_games_destroy(draft.games);
    return whole && saved;
}
