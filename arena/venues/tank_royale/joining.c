#include "arena/venues/tank_royale/joining.h"

#include <string.h>

void ol_note_joined(OlField *field, const OlJoinedBot *joined, int joined_count) {
    for (OlContender *bot = field->bots; bot < field->bots + field->bot_count; bot++) {
        for (int i = 0; i < joined_count; i++) {
            if (bot->seat ? ol_seat_has_session(bot->seat, joined[i].session)
                          : strcmp(joined[i].description, bot->secret) == 0) {
                bot->joined = joined[i];
            }
        }
    }
}

bool ol_has_joined(const OlContender *bot) {
    return bot->seat ? ol_seat_has_session(bot->seat, bot->joined.session) : bot->joined.session[0];
}

bool ol_report_absent(const OlField *field, bool overdue, OlBattleOutcome *outcome) {
    bool any = false;
    for (const OlContender *bot = field->bots; bot < field->bots + field->bot_count; bot++) {
        char how[OL_CLUE_BYTES];
        const bool ended = ol_contender_has_ended(bot, how);
        if (!ended && (!overdue || bot->entrant->awaited || ol_has_joined(bot))) {
            continue;
        }
        char problem[2 * OL_CLUE_BYTES];
        snprintf(problem, sizeof problem, "never joined%s%s%s",
                 ended ? ", and ended" : " within --join-timeout", how[0] ? " with " : "", how);
        ol_report_contender(bot, "error", problem);
        ol_describe_problem(bot, problem, outcome->causes[bot->side]);
        if (bot->directory && bot->directory->snapshot) {
            ol_print_line(stderr,
                          "  It was confined, without the network and most of your files and "
                          "variables. If it needs them, and you trust it: --trust %s",
                          bot->entrant->path);
        }
        any = true;
    }
    return any;
}
