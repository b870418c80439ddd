#include "arena/run/sources.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/paths.h"
#include "lineup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MOST_LIST_BYTES = 1 << 20 };

int ol_sources_add_folder(OlSources *sources, const char *path, const OlVenue *venue) {
    const int before = sources->count;
    if (ol_names_brain(path) || !venue->add_folder || !venue->add_folder(sources, path)) {
        return 0;
    }
    int found = 0;
    for (int i = before; i < sources->count; i++) {
        found += !sources->items[i].reason;
    }
    if (!found && venue->samples) {
        ol_die(OL_EXIT_BAD_USAGE, "%s holds no jars; a Tank Royale bot plays without --robocode",
               path);
    }
    // A directory with nothing in it that plays was perhaps meant for a bot's own.
    for (int i = before; !found && i < sources->count; i++) {
        if (ol_has_extension(sources->items[i].text, ".zip")) {
            ol_die(OL_EXIT_BAD_USAGE, "%s: %s", sources->items[i].text, sources->items[i].reason);
        }
    }
    sources->count = found ? sources->count : before;
    return found;
}

static void add_entry(OlSources *sources, const char *text, const OlVenue *venue) {
    if (!ol_sources_add_folder(sources, text, venue)) {
        ol_sources_append(sources, (OlSource){.text = text});
    }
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
                             !ol_is_directory(argument) && !ol_has_extension(argument, ".jar") &&
                             !ol_has_extension(argument, ".zip");
    if (!may_be_list || !add_list(sources, argument, venue)) {
        add_entry(sources, argument, venue);
    }
}
