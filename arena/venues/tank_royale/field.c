#include "arena/venues/tank_royale/field.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/venues/tank_royale/brain_directory.h"

#include <stdlib.h>

static const BotDirectory *directory_of(Field *field, const OlRun *run, const OlBattle *battle,
                                        int side) {
    const OlEntrant *entrant = battle->sides[side];
    if (!entrant->brains) {
        return entrant->admitted;
    }
    const char *path =
        make_brain_directory(run->programs.bot, entrant, side, ol_series_seed(battle->seed, side));
    OlError error;
    if (!bot_directory_open(&field->brain_directories[side], path, &error)) {
        ol_die(EXIT_FAILURE, "%s", error.text);
    }
    return &field->brain_directories[side];
}

static void add_bot(Field *field, Contender bot, const OlScorer *scorer) {
    if (field->bot_count == OL_MAX_BOTS) {
        ol_die(OL_EXIT_BAD_USAGE, "a battle takes at most %d bots", OL_MAX_BOTS);
    }
    const int number = field->bot_count + 1;
    const char *name = bot_directory_text(bot.directory, "name");
    bot.id = OL_NOBODY;
    bot.output = ol_scorer_log(scorer, number, name, "stdout");
    bot.errors = ol_scorer_log(scorer, number, name, "stderr");
    bot.console = ol_scorer_log(scorer, number, name, "console");
    field->bots[field->bot_count++] = bot;
}

Field *field_create(const OlRun *run, const OlBattle *battle, const OlScorer *scorer) {
    Field *field = ol_array(1, sizeof *field);
    field->side_count = battle->side_count;
    field->booter_errors = ol_scorer_log(scorer, 0, "booter", "stderr");
    for (int side = 0; side < battle->side_count; side++) {
        const BotDirectory *directory = field->sides[side] = directory_of(field, run, battle, side);
        Contender bot = {.entrant = battle->sides[side], .directory = directory, .side = side};
        for (int i = 0; i < directory->member_count; i++) {
            bot.team = directory;
            bot.directory = &directory->members[i];
            add_bot(field, bot, scorer);
        }
        if (directory->member_count == 0) {
            add_bot(field, bot, scorer);
        }
    }
    return field;
}

void field_destroy(Field *field) {
    for (int i = 0; i < field->side_count; i++) {
        bot_directory_close(&field->brain_directories[i]);
    }
    for (int i = 0; i < field->bot_count; i++) {
        ol_log_destroy(field->bots[i].output);
        ol_log_destroy(field->bots[i].errors);
        ol_log_destroy(field->bots[i].console);
    }
    ol_log_destroy(field->booter_errors);
    free(field);
}

Contender *field_find(Field *field, int id) {
    for (int i = 0; i < field->bot_count; i++) {
        if (field->bots[i].id == id) {
            return &field->bots[i];
        }
    }
    return NULL;
}

void report_bot(const Field *field, const Contender *bot, const char *level, const char *problem) {
    ol_print_line(stderr, "%s: %s (%s) %s. %s:", level, bot_directory_text(bot->directory, "name"),
                  bot->directory->path, problem,
                  field->booter ? "The booter's stderr, with that of all its bots" : "Its stderr");
    ol_log_show(field->booter ? field->booter_errors : bot->errors);
}

void describe_problem(const Contender *bot, const char *problem, char cause[OL_REFUSAL_BYTES]) {
    char line[OL_REFUSAL_BYTES / 2];
    ol_log_last_line(bot->errors, line, sizeof line);
    snprintf(cause, OL_REFUSAL_BYTES, "%s%s%s", problem, line[0] ? "; its stderr ends: " : "",
             line);
}
