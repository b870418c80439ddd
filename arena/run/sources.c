#include "arena/run/sources.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "bot/system.h"
#include "lineup.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MOST_LIST_BYTES = 1 << 20 };

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void add_one(OlSources *sources, const char *text, bool from_folder) {
    sources->items = ol_grow(sources->items, sources->count, sizeof *sources->items);
    sources->items[sources->count++] = (OlSource){ol_must(strdup(text)), from_folder, NULL};
}

static int is_candidate(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "lib") != 0;
}

// By bytes, so that the order is the same in every locale.
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// Returns how many it added.
static int add_folder(OlSources *sources, const char *folder, const OlVenue *venue) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_candidate, by_name);
    const int before = sources->count;
    int found = 0;
    for (int i = 0; i < count; i++) {
        char path[OL_PATH_BYTES];
        const bool has_slash = folder[strlen(folder) - 1] == '/';
        snprintf(path, sizeof path, "%s%s%s", folder, has_slash ? "" : "/", entries[i]->d_name);
        if (venue->is_entrant(path)) {
            add_one(sources, path, true);
            found++;
        } else if (is_directory(path)) {
            add_one(sources, path, true);
            sources->items[sources->count - 1].reason = "it holds no bot of that name";
        }
        free(entries[i]);
    }
    while (found == 0 && sources->count > before) {
        free(sources->items[--sources->count].text);
    }
    free(entries);
    return found;
}

static void add_entry(OlSources *sources, const char *text, const OlVenue *venue) {
    const bool is_folder = !ol_names_brain(text) && is_directory(text) && venue->is_entrant &&
                           !venue->is_entrant(text);
    if (is_folder && add_folder(sources, text, venue) > 0) {
        return;
    }
    if (is_folder && venue->samples) {
        ol_die(OL_EXIT_BAD_USAGE, "%s holds no jars; a Tank Royale bot plays without --robocode",
               text);
    }
    add_one(sources, text, false);
}

// A path is taken from the list's own directory if it is there, and else as it stands. Returns
// whether the line names anything that exists.
static bool add_line(OlSources *sources, const char *list, const char *line, const OlVenue *venue) {
    const char *slash = strrchr(list, '/');
    char beside[OL_PATH_BYTES];
    snprintf(beside, sizeof beside, "%.*s%s", slash ? (int)(slash + 1 - list) : 0, list, line);
    const bool is_beside = line[0] != '/' && !ol_names_brain(line) && access(beside, F_OK) == 0;
    add_entry(sources, is_beside ? beside : line, venue);
    return is_beside || ol_names_brain(line) || access(line, F_OK) == 0 ||
           (venue->samples && strncmp(line, "sample.", strlen("sample.")) == 0);
}

static char *trimmed(char *line) {
    line += strspn(line, " \t");
    for (size_t end = strlen(line); end > 0 && strchr(" \t", line[end - 1]); end--) {
        line[end - 1] = '\0';
    }
    return line;
}

// False if the file is not text.
static bool add_list(OlSources *sources, const char *list, const OlVenue *venue) {
    FILE *file = fopen(list, "r");
    if (!file) {
        ol_die(OL_EXIT_BAD_USAGE, "cannot read %s: %s", list, strerror(errno));
    }
    char *text = ol_array(MOST_LIST_BYTES + 1, 1);
    const size_t size = fread(text, 1, MOST_LIST_BYTES, file);
    fclose(file);
    const bool is_text = strlen(text) == size;
    if (is_text && size == MOST_LIST_BYTES) {
        ol_die(OL_EXIT_BAD_USAGE, "%s is too long for a list of bots, which is under 1 MB", list);
    }
    const bool marked = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
    bool any_exists = false;
    for (char *rest = text + (marked ? strlen(BYTE_ORDER_MARK) : 0); is_text && rest;) {
        const char *line = trimmed(strsep(&rest, "\r\n"));
        if (line[0] && line[0] != '#') {
            any_exists |= add_line(sources, list, line, venue);
        }
    }
    free(text);
    if (is_text && !any_exists) {
        ol_die(OL_EXIT_BAD_USAGE, "%s is not %s, nor a list of any that are beside it or here",
               list, venue->samples ? "a jar" : "a bot's directory");
    }
    return is_text;
}

void ol_sources_add(OlSources *sources, const char *argument, const OlVenue *venue) {
    const bool may_be_list = !ol_names_brain(argument) && access(argument, F_OK) == 0 &&
                             !is_directory(argument) && !has_extension(argument, ".jar");
    if (!may_be_list || !add_list(sources, argument, venue)) {
        add_entry(sources, argument, venue);
    }
}

void ol_sources_free(OlSources *sources) {
    for (int i = 0; i < sources->count; i++) {
        free(sources->items[i].text);
    }
    free(sources->items);
}
