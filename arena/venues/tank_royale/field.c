#include "arena/venues/tank_royale/field.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"

#include <stdlib.h>
#include <unistd.h>

static void add_bot(OlField *field, OlContender bot, const OlScorer *scorer) {
    if (field->bot_count == OL_MAX_BOTS) {
        ol_die(OL_EXIT_BAD_USAGE, "a battle takes at most %d bots", OL_MAX_BOTS);
    }
    if (bot.entrant->brains) {
        bot.name = bot.entrant->brains[bot.member].brain->name;
        bot.version = OUTLAST_VERSION;
        bot.in_team = bot.entrant->bot_count > 1;
    } else {
        const OlBotDirectory *side = &((const OlAdmitted *)bot.entrant->admitted)->directory;
        bot.in_team = side->members != NULL;
        bot.directory = bot.in_team ? &side->members[bot.member] : side;
        bot.name = ol_bot_text(bot.directory, "name");
        bot.version = ol_bot_text(bot.directory, "version");
    }
    const int number = field->bot_count + 1;
    bot.id = OL_NOBODY;
    bot.output = ol_scorer_log(scorer, number, bot.name, "stdout");
    bot.errors = ol_scorer_log(scorer, number, bot.name, "stderr");
    bot.console = ol_scorer_log(scorer, number, bot.name, "console");
    field->bots[field->bot_count++] = bot;
}

OlField *ol_field_create(const OlBattle *battle, const OlScorer *scorer) {
    OlField *field = ol_array(1, sizeof *field);
    for (int side = 0; side < battle->side_count; side++) {
        const OlEntrant *entrant = battle->sides[side];
        for (int i = 0; i < entrant->bot_count; i++) {
            add_bot(field, (OlContender){.entrant = entrant, .side = side, .member = i}, scorer);
        }
    }
    return field;
}

void ol_field_destroy(OlField *field) {
    for (OlContender *bot = field->bots; bot < field->bots + field->bot_count; bot++) {
        ol_seat_close(bot->seat);
        if (bot->booter_input) {
            close(bot->booter_input);
        }
        ol_log_destroy(bot->output);
        ol_log_destroy(bot->errors);
        ol_log_destroy(bot->console);
    }
    free(field);
}

OlContender *ol_field_find(OlField *field, int id) {
    for (int i = 0; i < field->bot_count; i++) {
        if (field->bots[i].id == id) {
            return &field->bots[i];
        }
    }
    return NULL;
}

bool ol_contender_has_ended(const OlContender *bot, char how[OL_CLUE_BYTES]) {
    how[0] = '\0';
    if (!bot->process) {
        return false;
    }
    const int status = ol_exit_status(bot->process);
    if (bot->booter_input && status < 0) {
        char line[OL_CLUE_BYTES]; // PID;DIRECTORY
        ol_log_last_line(bot->output, line, sizeof line);
        const long booted = strtol(line, NULL, 10);
        return booted > 0 && !ol_is_running((pid_t)booted);
    }
    // A launcher that fails may leave a compiler server behind; one that succeeds, the bot.
    const bool ended = status > 0 || (status == 0 && !ol_is_running(bot->process));
    if (ended) {
        ol_word_exit(status, how);
    }
    return ended;
}

void ol_name_contender(const OlContender *bot, const char *level, const char *problem) {
    ol_print_line(stderr, "%s: %s (%s) %s", level, bot->name,
                  bot->directory ? bot->entrant->path : "a brain", problem);
}

// Compilers may write to the standard output. In a game it is only the bot's chatter.
static OlLog *telling_output(const OlContender *bot) {
    return bot->id == OL_NOBODY && !bot->booter_input ? bot->output : NULL;
}

void ol_describe_problem(const OlContender *bot, const char *problem,
                         char cause[OL_REFUSAL_BYTES]) {
    char clue[OL_CLUE_BYTES];
    ol_find_clue(bot->errors, telling_output(bot), clue);
    snprintf(cause, OL_REFUSAL_BYTES, "%s%s%s", problem, clue[0] ? ": " : "", clue);
}

static void show(OlLog *log, const char *name) {
    char tail[OL_LOG_TAIL_BYTES + 1];
    if (log && ol_log_tail(log, tail)[0]) {
        fprintf(stderr, "  Its %s:\n", name);
        ol_log_show(log);
    }
}

void ol_report_contender(const OlContender *bot, const char *level, const char *problem) {
    char cause[OL_REFUSAL_BYTES];
    ol_describe_problem(bot, problem, cause);
    ol_name_contender(bot, level, cause);
    show(telling_output(bot), "stdout");
    show(bot->errors, "stderr");
}
