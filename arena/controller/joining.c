#include "arena/controller/joining.h"

#include "arena/controller/booting.h"
#include "arena/controller/processes.h"
#include "bot/error.h"

#include <string.h>

// From the surest match to the loosest: a bot need not introduce itself as its JSON does.
typedef enum Likeness { SAME_DESCRIPTION, SAME_VERSION, SAME_NAME, ANY } Likeness;

static OlJoinedBot as_expected(const Contender *bot) {
    return (OlJoinedBot){.name = home_text(&bot->home, "name"),
                         .version = home_text(&bot->home, "version"),
                         .team_name = bot->team ? home_text(bot->team, "name") : "",
                         .team_version = bot->team ? home_text(bot->team, "version") : "",
                         .description = home_text(&bot->home, "description")};
}

static Likeness likeness_of(const Contender *bot, const OlJoinedBot *joined) {
    const OlJoinedBot expected = as_expected(bot);
    if (strcmp(joined->name, expected.name) != 0 ||
        strcmp(joined->team_name, expected.team_name) != 0) {
        return ANY;
    }
    if (strcmp(joined->version, expected.version) != 0 ||
        strcmp(joined->team_version, expected.team_version) != 0) {
        return SAME_NAME;
    }
    return strcmp(joined->description, expected.description) == 0 ? SAME_DESCRIPTION : SAME_VERSION;
}

void report_lookalikes(const Field *field) {
    for (int i = 0; i < field->bot_count; i++) {
        const OlJoinedBot expected = as_expected(&field->bots[i]);
        const char *path = field->sides[field->bots[i].side].path;
        for (int j = 0; j < i; j++) {
            const char *other_path = field->sides[field->bots[j].side].path;
            if (likeness_of(&field->bots[j], &expected) == SAME_DESCRIPTION &&
                strcmp(path, other_path) != 0) {
                ol_print_line(stderr,
                              "warning: %s and %s look alike on the server, so their results may "
                              "be mixed up; give one another name or version in its JSON",
                              other_path, path);
                return;
            }
        }
    }
}

bool match_joined(Field *field, const OlJoinedBot *joined, int joined_count,
                  OlJoinedBot *in_order) {
    const bool enough = joined_count >= field->bot_count;
    bool taken[OL_MAX_BOTS] = {false};
    for (int i = 0; i < field->bot_count; i++) {
        field->bots[i].session[0] = '\0';
    }
    for (Likeness likeness = SAME_DESCRIPTION; likeness <= (enough ? ANY : SAME_NAME); likeness++) {
        for (int i = 0; i < field->bot_count; i++) {
            Contender *bot = &field->bots[i];
            for (int j = 0; j < joined_count && !bot->session[0]; j++) {
                if (!taken[j] && likeness_of(bot, &joined[j]) <= likeness) {
                    taken[j] = true;
                    in_order[i] = joined[j];
                    ol_copy_name(bot->session, joined[j].session);
                }
            }
        }
    }
    return enough;
}

void report_bot(const Field *field, const Contender *bot, const char *level, const char *problem) {
    ol_print_line(stderr, "%s: %s (%s) %s. %s:", level, home_text(&bot->home, "name"),
                  bot->home.path, problem,
                  field->booter ? "The booter's stderr, with that of all its bots" : "Its stderr");
    ol_show_log(bot->log);
}

bool report_absent(Field *field, bool overdue) {
    const bool booter_ended = field->booter && !ol_is_running(field->booter);
    if (field->booter) {
        learn_official_processes(field);
    }
    bool any = false;
    for (int i = 0; i < field->bot_count; i++) {
        const Contender *bot = &field->bots[i];
        const bool ended = booter_ended || (bot->process && !ol_is_running(bot->process));
        if (ended || (overdue && !bot->session[0])) {
            report_bot(field, bot, "error",
                       ended ? "never joined: it ended" : "never joined within --join-timeout");
            any = true;
        }
    }
    return any;
}

void report_leavers(Field *field, const OlJoinedBot *joined, int joined_count) {
    for (int i = 0; i < field->bot_count; i++) {
        Contender *bot = &field->bots[i];
        bool present = false;
        for (int j = 0; j < joined_count; j++) {
            present |= strcmp(joined[j].session, bot->session) == 0;
        }
        if (!present && !bot->left) {
            bot->left = true;
            report_bot(field, bot, "warning", "left the battle, and its tank plays on unsteered");
        }
    }
}
