// What a session tells its user: on the terminal, and in the GUI's bot console.
#ifndef OUTLAST_BOT_JOURNAL_H
#define OUTLAST_BOT_JOURNAL_H

#include "bot/player.h"
#include "protocol/incoming.h"

typedef struct OlJournal {
    FILE *progress, *warnings;  // either may be NULL
    char console[OL_LOG_BYTES]; // lines that wait for the next intent

    // Of the current game.
    int rounds;
    OlResults results; // after the last round that was reported
    bool game_reported;
    long long skipped_turns; // since that round
    long long warning_count;
} OlJournal;

void ol_journal_start_game(OlJournal *journal, const OlPlayer *player, const OlGame *game);

// Each writes one line, and nothing for a repeat.
void ol_journal_end_round(OlJournal *journal, const OlResults *results);
void ol_journal_end_game(OlJournal *journal, const OlResults *results);

// Shows a game's first few warnings, then its 10th, its 100th and so on. A limit by count, unlike
// one by time, comes out the same in a replay.
void ol_journal_warn(OlJournal *journal, const char *what, const char *why);

#endif
