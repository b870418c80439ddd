#include "arena/venues/tank_royale/project.h"

#include "arena/system/paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LAUNCHER_BYTES = 8192 };

static bool has_any(const char *directory, const char *const *names) {
    char path[OL_PATH_BYTES];
    while (*names && access(ol_path(path, "%s/%s", directory, *names), F_OK) != 0) {
        names++;
    }
    return *names != NULL;
}

static bool has_jars(const char *directory) {
    char path[OL_PATH_BYTES];
    bool found = false;
    DIR *listing = opendir(ol_path(path, "%s/lib", directory));
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        found = ol_has_extension(entry->d_name, ".jar");
    }
    if (listing) {
        closedir(listing);
    }
    return found;
}

// The bot's author may have made it a link, which must not lead to just anything.
static void let_read_part(OlConfinement *confinement, const char *directory, const char *name) {
    char path[OL_PATH_BYTES];
    char real[OL_PATH_BYTES];
    if (realpath(ol_path(path, "%s/%s", directory, name), real) &&
        strcmp(ol_file_name(real), name) == 0) {
        ol_let_read(confinement, path);
    }
}

static void let_run_environment(OlConfinement *confinement, const char *base, const char *word) {
    char path[OL_PATH_BYTES];
    ol_path(path, "%s/%s", base, word + (word[0] == '/'));
    while (!has_any(path, OL_WORDS("pyvenv.cfg", "conda-meta")) && ol_go_up(path)) {
    }
    char programs[OL_PATH_BYTES];
    char real[OL_PATH_BYTES];
    char real_programs[OL_PATH_BYTES];
    if (path[0] && realpath(path, real) &&
        realpath(ol_path(programs, "%s/bin", path), real_programs) &&
        ol_is_within(real_programs, real)) {
        ol_let_run(confinement, programs);
    }
}

// A word that starts with a variable may lie under the home folder, or under the bot's directory.
static void let_run_environments(OlConfinement *confinement, const OlBotDirectory *bot) {
    char path[OL_PATH_BYTES];
    char text[LAUNCHER_BYTES] = "";
    FILE *launcher =
        fopen(ol_path(path, "%s/%s", bot->snapshot, bot->command.file + strlen(bot->path)), "re");
    if (launcher) {
        text[fread(text, 1, sizeof text - 1, launcher)] = '\0';
        fclose(launcher);
    }
    for (char *rest = text; rest;) {
        const char *word = strsep(&rest, " \t\r\n\"'=:;()!");
        const char *slash = strchr(word, '/');
        const char *const *base = OL_WORDS("", bot->path, getenv("HOME"));
        for (; slash && *base; base++) {
            let_run_environment(confinement, *base, strchr("$~", word[0]) ? slash : word);
        }
    }
}

void ol_let_read_project(OlConfinement *confinement, const OlBotDirectory *bot,
                         const char *submission) {
    const char *const *marks = OL_WORDS(".git", ".gitignore", "pyproject.toml", "setup.py",
                                        "package.json", "pom.xml", "settings.gradle");
    ol_let_read(confinement, submission);
    char above[OL_PATH_BYTES];
    bool is_whole = submission || has_any(bot->path, OL_WORDS(".git"));
    ol_path(above, "%s", bot->path);
    for (int level = 1; ol_go_up(above); level++) {
        if (level == 1 || (level == 2 && has_jars(above))) {
            let_read_part(confinement, above, "lib");
        }
        let_read_part(confinement, above, "node_modules");
        is_whole |= ol_is_common_directory(above);
        if (!is_whole && has_any(above, marks)) {
            ol_let_read(confinement, above);
            is_whole = has_any(above, OL_WORDS(".git"));
        }
    }
    let_run_environments(confinement, bot);
}
