// What a session tells its user: on the terminal, and in the GUI's bot console.
#ifndef OUTLAST_BOT_SESSION_LOG_H
#define OUTLAST_BOT_SESSION_LOG_H

#include "bot/brain_config.h"
#include "protocol/incoming.h"

typedef struct OlSessionLog {
    FILE *progress, *warnings;  // either may be NULL
    char console[OL_LOG_BYTES]; // lines that wait for the next intent

    // Of the current game.
    int rounds;
    OlOwnResults results; // after the last round that was reported
    bool game_reported, withholding_reported;
    long long skipped_turns; // since that round
    long long warning_count;
} OlSessionLog;

void ol_session_log_start_game(OlSessionLog *log, const OlBrainConfig *brain, const OlGame *game);

// Each writes one line. False, with no line, for a repeat.
bool ol_session_log_end_round(OlSessionLog *log, const OlOwnResults *results);
bool ol_session_log_end_game(OlSessionLog *log, const OlOwnResults *results);

// Says once a game that a teammate gets no reports, and what changes that.
void ol_session_log_withheld_report(OlSessionLog *log);

// Shows a game's first few warnings, then its 10th, its 100th and so on. A limit by count, unlike
// one by time, comes out the same in a replay.
void ol_session_log_warn(OlSessionLog *log, const char *what, const char *why);

#endif
