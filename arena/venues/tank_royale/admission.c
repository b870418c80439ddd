#include "arena/venues/tank_royale/admission.h"

#include "arena/system/arguments.h"
#include "arena/system/confinement.h"
#include "arena/system/listen.h"
#include "arena/system/memory.h"
#include "arena/system/paths.h"
#include "arena/system/snapshot.h"
#include "arena/venues/tank_royale/jars.h"
#include "bot/hash.h"
#include "bot/weights_file.h"
#include "protocol/host/parts.h"
#include "protocol/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void copy_weights(OlPlayer *player) {
    if (player->weights) {
        char checksum[OL_CHECKSUM_BYTES];
        ol_weights_checksum(player->weights, checksum);
        player->weights_path = ol_copy_as(player->weights_path, checksum);
    }
}

static void warn_of_booter(const OlBotDirectory *bot) {
    const char *file = bot->command.file;
    const bool is_run = ol_has_extension(file, ".sh") || file == bot->command.arguments[0];
    const char *flaw = bot->command.has_windows_text       ? "has CRLF line ends or a BOM"
                       : is_run && access(file, X_OK) != 0 ? "has no run bit"
                                                           : NULL;
    if (flaw) {
        ol_warn(stderr, "the official booter cannot run %s, which %s", file, flaw);
    }
}

static void add_checksum(char total[OL_CONTENTS_CHECKSUM_BYTES], const char *more) {
    char both[2 * OL_CONTENTS_CHECKSUM_BYTES];
    snprintf(both, sizeof both, "%.16s%.16s", total, more);
    snprintf(total, OL_CONTENTS_CHECKSUM_BYTES, "%016" PRIx64, ol_hash_text(both));
}

// A trusted bot may keep what it learns in its directory, so only its program is summed.
static void sum_program(const OlBotDirectory *bot, char total[OL_CONTENTS_CHECKSUM_BYTES]) {
    char path[OL_PATH_BYTES];
    ol_path(path, "%s", bot->command.file);
    for (const char *const *next = OL_WORDS("py", "java", "cs", "js");; next++) {
        char checksum[OL_CONTENTS_CHECKSUM_BYTES];
        OlError absent;
        ol_snapshot(path, NULL, NULL, checksum, &absent);
        add_checksum(total, checksum);
        if (!*next) {
            return;
        }
        ol_path(path, "%s/%s.%s", bot->path, ol_file_name(bot->path), *next);
    }
}

bool ol_has_changed(const OlEntrant *entrant) {
    if (!entrant->trusted || entrant->awaited) {
        return false;
    }
    const OlBotDirectory *directory = &((const OlAdmitted *)entrant->admitted)->directory;
    char checksum[OL_CONTENTS_CHECKSUM_BYTES] = "";
    for (int i = 0; i < entrant->bot_count; i++) {
        sum_program(directory->members ? &directory->members[i] : directory, checksum);
    }
    return strcmp(checksum, entrant->checksum) != 0;
}

// The run's own files may lie in the bot's directory.
static bool take_snapshot(const OlRunOptions *options, OlEntrant *entrant, OlBotDirectory *bot) {
    static int snapshots;
    const char *const outputs[] = {options->json_path, options->csv_path, options->log_directory,
                                   options->record_directory};
    OlWords left_out = {0};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        ol_add_words(&left_out, OL_WORDS(outputs[i]));
    }
    char checksum[OL_CONTENTS_CHECKSUM_BYTES];
    bot->snapshot = ol_scratch_path("snapshot-%d", ++snapshots);
    const bool sound =
        ol_snapshot(bot->path, bot->snapshot, left_out.items, checksum, &entrant->problem);
    add_checksum(entrant->checksum, checksum);
    ol_free_words(&left_out);
    return sound;
}

static bool admit_bot(const OlRun *run, OlEntrant *entrant, OlBotDirectory *bot) {
    const char *name = ol_file_name(bot->path);
    const char *submission = entrant->submission;
    OlError *problem = &entrant->problem;
    if (!bot->command.arguments[0]) {
        return ol_fail(
            problem, "%s holds no bot: it has no %s.sh, %s.py, %s.java, .NET project or program %s",
            entrant->path, name, name, name, name);
    }
    if (submission && !ol_is_within(bot->path, submission)) {
        return ol_fail(problem, "%s: its member %s was not handed in with it", entrant->path, name);
    }
    if (ol_stop_signal()) {
        ol_die(OL_EXIT_BY_SIGNAL + ol_stop_signal(), "interrupted");
    }
    if (run->options->official) {
        warn_of_booter(bot);
    }
    if (entrant->trusted) {
        sum_program(bot, entrant->checksum);
        return true;
    }
    OlError cause;
    if (!ol_can_confine(&cause)) {
        ol_die(EXIT_FAILURE, "%s; --trust %s would run that bot with all your rights", cause.text,
               entrant->path);
    }
    return take_snapshot(run->options, entrant, bot);
}

static void admit_directory(const OlRun *run, OlEntrant *entrant, OlAdmitted *admitted) {
    OlBotDirectory *directory = &admitted->directory;
    const char *path = entrant->location ? entrant->location : entrant->path;
    if (access(path, F_OK) == 0 && !ol_is_directory(path)) {
        ol_fail(&entrant->problem,
                ol_has_extension(path, ".zip") ? "%s holds no bot"
                : ol_has_extension(path, ".jar")
                    ? "%s is not a bot's directory; a classic robot needs --robocode"
                    : "%s is not a bot's directory",
                path);
        return;
    }
    if (!ol_bot_directory_open(directory, path, &entrant->problem)) {
        return;
    }
    ol_copy_name(entrant->name, ol_bot_text(directory, "name"));
    ol_copy_name(entrant->version, ol_bot_text(directory, "version"));
    ol_make_printable(ol_bot_list(directory, "authors", entrant->authors, sizeof entrant->authors));
    entrant->bot_count = directory->member_count ? directory->member_count : 1;
    for (int i = 0; i < entrant->bot_count && !entrant->awaited; i++) {
        if (!admit_bot(run, entrant, directory->members ? &directory->members[i] : directory)) {
            return;
        }
    }
}

static void reserve_seats(const OlEntrant *entrant, OlAdmitted *admitted, const char *secret) {
    admitted->listeners = ol_array(entrant->bot_count, sizeof *admitted->listeners);
    for (int i = 0; i < entrant->bot_count; i++) {
        const int usual = ol_listen(OL_LOOPBACK, OL_USUAL_PORT);
        admitted->listeners[i] = usual >= 0 ? usual : ol_listen_on_loopback();
    }
    ol_make_secret(admitted->secret);
    if (secret && secret[0]) {
        snprintf(admitted->secret, sizeof admitted->secret, "%s", secret);
    }
}

void ol_admit_to_tank_royale(OlRun *run) {
    if (run->options->official) {
        free(ol_find_jar(run->options->official, "server"));
    }
    ol_program_directory(); // while this program's file is still there
    run->programs.bot = ol_copy_program("outlast");
    run->programs.server = run->options->official ? NULL : ol_copy_program("outlast-server");
    for (int i = 0; i < run->entrants.count; i++) {
        OlEntrant *entrant = &run->entrants.items[i];
        entrant->admitted = ol_array(1, sizeof(OlAdmitted));
        for (int bot = 0; entrant->brains && bot < entrant->bot_count; bot++) {
            copy_weights(&entrant->brains[bot]);
        }
        if (!entrant->brains && !entrant->problem.text[0]) {
            admit_directory(run, entrant, entrant->admitted);
        }
        if (entrant->awaited && !entrant->problem.text[0]) {
            reserve_seats(entrant, entrant->admitted, getenv("SERVER_SECRET"));
        } else if (entrant->trusted && run->options->official) {
            free(ol_find_jar(run->options->official, "booter"));
        }
    }
}

void ol_dismiss_from_tank_royale(OlEntrant *entrant) {
    OlAdmitted *admitted = entrant->admitted;
    if (admitted) {
        for (int i = 0; admitted->listeners && i < entrant->bot_count; i++) {
            close(admitted->listeners[i]);
        }
        ol_bot_directory_close(&admitted->directory);
        free(admitted->listeners);
        free(admitted);
    }
}
