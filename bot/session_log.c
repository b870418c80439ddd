#include "bot/session_log.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_BYTES = 256, FREE_WARNINGS = 5 };

static void tell(OlSessionLog *log, FILE *stream, const char *line) {
    if (stream) {
        ol_print_line(stream, "%s", line);
    }
    const size_t used = strlen(log->console);
    if (used + strlen(line) + sizeof "\n" <= sizeof log->console) {
        snprintf(log->console + used, sizeof log->console - used, "%s\n", line);
    }
}

void ol_session_log_start_game(OlSessionLog *log, const OlBrainConfig *brain, const OlGame *game) {
    *log = (OlSessionLog){log->progress, log->warnings, .rounds = game->rounds};
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "Brain %.100s, seed %" PRIu64, brain->type->name, brain->seed);
    tell(log, NULL, line);
}

bool ol_session_log_end_round(OlSessionLog *log, const OlOwnResults *results) {
    if (results->round == log->results.round) {
        return false;
    }
    char skipped[48] = "";
    if (log->skipped_turns > 0) {
        snprintf(skipped, sizeof skipped, ", %lld skipped", log->skipped_turns);
    }
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "Round %d of %d: %d turns%s, score %.0f (%+.0f)", results->round,
             log->rounds, results->turn, skipped, results->score,
             results->score - log->results.score);
    tell(log, log->progress, line);
    log->results = *results;
    log->skipped_turns = 0;
    return true;
}

bool ol_session_log_end_game(OlSessionLog *log, const OlOwnResults *results) {
    if (log->game_reported) {
        return false;
    }
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "Game over: score %.0f, top scorer in %d of %d rounds",
             results->score, results->first_places, results->round);
    tell(log, log->progress, line);
    log->game_reported = true;
    return true;
}

void ol_session_log_withheld_report(OlSessionLog *log) {
    if (!log->withholding_reported) {
        tell(log, log->progress,
             "A teammate gets no reports until it sends one. If all are built on Outlast, use "
             "--own-team or \"ownTeams\"");
    }
    log->withholding_reported = true;
}

static bool is_power_of_ten(long long number) {
    while (number % 10 == 0) {
        number /= 10;
    }
    return number == 1;
}

void ol_session_log_warn(OlSessionLog *log, const char *what, const char *why) {
    const long long count = ++log->warning_count;
    if (count > FREE_WARNINGS && !is_power_of_ten(count)) {
        return;
    }
    char tally[64] = "";
    if (count >= FREE_WARNINGS) {
        snprintf(tally, sizeof tally, " (%lld so far; showing fewer)", count);
    }
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "warning: %s: %s%s", what, why, tally);
    tell(log, log->warnings, line);
}
