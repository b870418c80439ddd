#include "arena/run/sources.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/venues/tank_royale/bot_directory.h"
#include "bot/system.h"
#include "strategy/brains/catalogue.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MOST_LIST_BYTES = 1 << 20 };

bool names_brain(const char *text) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, ":+"), text);
    return ol_find_brain(text) || (ol_find_brain(name) && access(text, F_OK) != 0);
}

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void add_one(Sources *sources, const char *text, bool from_folder) {
    sources->items = ol_grow(sources->items, sources->count, sizeof *sources->items);
    sources->items[sources->count++] = (Source){ol_must(strdup(text)), from_folder};
}

static bool holds_bot(const char *path) {
    char *absolute = realpath(path, NULL);
    const bool found = absolute && is_bot_directory(absolute);
    free(absolute);
    return found;
}

static int is_candidate(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "lib") != 0;
}

// By bytes, so that the order is the same in every locale.
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// Returns how many it added.
static int add_folder(Sources *sources, const char *folder, bool robocode) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_candidate, by_name);
    const int before = sources->count;
    Sources strays = {0};
    for (int i = 0; i < count; i++) {
        char path[OL_PATH_BYTES];
        const bool has_slash = folder[strlen(folder) - 1] == '/';
        snprintf(path, sizeof path, "%s%s%s", folder, has_slash ? "" : "/", entries[i]->d_name);
        if (robocode ? has_extension(path, ".jar") : holds_bot(path)) {
            add_one(sources, path, true);
        } else if (!robocode && is_directory(path)) {
            add_one(&strays, path, true);
        }
        free(entries[i]);
    }
    // One of them may be a bot whose files are not named after its directory.
    for (int i = 0; i < strays.count && sources->count > before; i++) {
        ol_print_line(stderr, "Passing over %s, which holds no bot of that name",
                      strays.items[i].text);
    }
    sources_free(&strays);
    free(entries);
    return sources->count - before;
}

static void add_entry(Sources *sources, const char *text, bool robocode) {
    const bool is_folder =
        !names_brain(text) && is_directory(text) && (robocode || !holds_bot(text));
    if (is_folder && add_folder(sources, text, robocode) > 0) {
        return;
    }
    if (is_folder && robocode) {
        ol_die(OL_EXIT_BAD_USAGE, "%s holds no jars; a Tank Royale bot plays without --robocode",
               text);
    }
    add_one(sources, text, false);
}

// A path is taken from the list's own directory if it is there, and else as it stands. Returns
// whether the line names anything that exists.
static bool add_line(Sources *sources, const char *list, const char *line, bool robocode) {
    const char *slash = strrchr(list, '/');
    char beside[OL_PATH_BYTES];
    snprintf(beside, sizeof beside, "%.*s%s", slash ? (int)(slash + 1 - list) : 0, list, line);
    const bool is_beside = line[0] != '/' && !names_brain(line) && access(beside, F_OK) == 0;
    add_entry(sources, is_beside ? beside : line, robocode);
    return is_beside || names_brain(line) || access(line, F_OK) == 0 ||
           (robocode && strncmp(line, "sample.", strlen("sample.")) == 0);
}

static char *trimmed(char *line) {
    line += strspn(line, " \t");
    for (size_t end = strlen(line); end > 0 && strchr(" \t", line[end - 1]); end--) {
        line[end - 1] = '\0';
    }
    return line;
}

// False if the file is not text.
static bool add_list(Sources *sources, const char *list, bool robocode) {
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
            any_exists |= add_line(sources, list, line, robocode);
        }
    }
    free(text);
    if (is_text && !any_exists) {
        ol_die(OL_EXIT_BAD_USAGE, "%s is not %s, nor a list of any that are beside it or here",
               list, robocode ? "a jar" : "a bot's directory");
    }
    return is_text;
}

void sources_add(Sources *sources, const char *argument, bool robocode) {
    const bool may_be_list = !names_brain(argument) && access(argument, F_OK) == 0 &&
                             !is_directory(argument) && !has_extension(argument, ".jar");
    if (!may_be_list || !add_list(sources, argument, robocode)) {
        add_entry(sources, argument, robocode);
    }
}

void sources_free(Sources *sources) {
    for (int i = 0; i < sources->count; i++) {
        free(sources->items[i].text);
    }
    free(sources->items);
}
