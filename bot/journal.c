#include "bot/journal.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_BYTES = 256, FREE_WARNINGS = 5 };

static void tell(OlJournal *journal, FILE *stream, const char *line) {
    if (stream) {
        ol_print_line(stream, "%s", line);
    }
    const size_t used = strlen(journal->console);
    if (used + strlen(line) + sizeof "\n" <= sizeof journal->console) {
        snprintf(journal->console + used, sizeof journal->console - used, "%s\n", line);
    }
}

void ol_journal_start_game(OlJournal *journal, const OlPlayer *player, const OlGame *game) {
    *journal = (OlJournal){journal->progress, journal->warnings, .rounds = game->rounds};
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "Brain %.100s, seed %" PRIu64, player->brain->name, player->seed);
    tell(journal, NULL, line);
}

void ol_journal_end_round(OlJournal *journal, const OlResults *results) {
    if (results->round == journal->results.round) {
        return;
    }
    char skipped[48] = "";
    if (journal->skipped_turns > 0) {
        snprintf(skipped, sizeof skipped, ", %lld skipped", journal->skipped_turns);
    }
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "Round %d of %d: %d turns%s, score %.0f (%+.0f)", results->round,
             journal->rounds, results->turn, skipped, results->score,
             results->score - journal->results.score);
    tell(journal, journal->progress, line);
    journal->results = *results;
    journal->skipped_turns = 0;
}

void ol_journal_end_game(OlJournal *journal, const OlResults *results) {
    if (journal->game_reported) {
        return;
    }
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "Game over: score %.0f, top scorer in %d of %d rounds",
             results->score, results->first_places, results->round);
    tell(journal, journal->progress, line);
    journal->game_reported = true;
}

static bool is_power_of_ten(long long number) {
    while (number % 10 == 0) {
        number /= 10;
    }
    return number == 1;
}

void ol_journal_warn(OlJournal *journal, const char *what, const char *why) {
    const long long count = ++journal->warning_count;
    if (count > FREE_WARNINGS && !is_power_of_ten(count)) {
        return;
    }
    char tally[64] = "";
    if (count >= FREE_WARNINGS) {
        snprintf(tally, sizeof tally, " (%lld so far; showing fewer)", count);
    }
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "warning: %s: %s%s", what, why, tally);
    tell(journal, journal->warnings, line);
}
