#include "arena/venues/tank_royale/submissions.h"

#include "arena/system/confinement.h"
#include "arena/system/paths.h"
#include "arena/venues/tank_royale/bot_directory.h"
#include "arena/venues/tank_royale/unzip.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LEVELS = 8 }; // of folders and zip files, below a submission

// Somewhere in a submission. It has two paths because a zip file's bots go by the zip file's.
typedef struct Place {
    char shown[OL_PATH_BYTES], real[OL_PATH_BYTES];
    const char *submission; // the real path, or NULL for a bot that lies in the folder itself
    int level;
} Place;

typedef struct Search {
    OlSources *sources;
    bool needs_json; // or every utils/utils.py would be a bot
    OlUnzipped unzipped;
} Search;

static int is_candidate(const struct dirent *entry) {
    return !ol_matches(entry->d_name,
                       OL_WORDS(".*", "lib", "node_modules", "__MACOSX", "__pycache__"));
}

static bool is_zip(const char *path) {
    struct stat status;
    return ol_has_extension(path, ".zip") && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void pass_over(OlSources *sources, const char *path, const char *reason) {
    ol_sources_append(sources, (OlSource){.text = path, .from_folder = true, .reason = reason});
}

static void add_bot(OlSources *sources, const Place *place) {
    ol_sources_append(sources, (OlSource){.text = place->shown,
                                          .from_folder = true,
                                          .location = place->real,
                                          .submission = place->submission});
}

// Someone who zips a bot's files, and not its directory, leaves the name only in the JSON file's.
static void name_after_bot(char directory[OL_PATH_BYTES]) {
    struct dirent **entries = NULL;
    const int count = scandir(directory, &entries, is_candidate, ol_by_name);
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name;
        if (ol_has_extension(name, ".json") && !ol_is_bot_directory(directory, true)) {
            *strrchr(name, '.') = '\0';
            char named[OL_PATH_BYTES];
            OlBootCommand command;
            ol_path(named, "%.*s%s", (int)(ol_file_name(directory) - directory), directory, name);
            if (rename(directory, named) == 0 && ol_find_boot_command(named, NULL, &command)) {
                ol_path(directory, "%s", named);
            } else {
                rename(named, directory);
            }
        }
        free(entries[i]);
    }
    free(entries);
}

// Moves the place to where the zip file is unpacked, or passes it over.
static bool enter_zip(Search *search, Place *place) {
    static int zips;
    char directory[OL_PATH_BYTES];
    const char *name = ol_file_name(place->real);
    ol_path(directory, "%s/%.*s", ol_scratch_path("zip-%d", ++zips),
            (int)(strlen(name) - strlen(".zip")), name);
    OlError error;
    if (!ol_unzip(place->real, directory, &search->unzipped, &error)) {
        pass_over(search->sources, place->shown, error.text);
        return false;
    }
    name_after_bot(directory);
    place->submission = ol_path(place->real, "%s", directory);
    return true;
}

typedef void Visit(Search *search, Place *place);

static void visit_within(Search *search, const Place *place, Visit *visit) {
    struct dirent **entries = NULL;
    const int count = scandir(place->real, &entries, is_candidate, ol_by_name);
    for (int i = 0; i < count; i++) {
        Place within = {.submission = place->submission, .level = place->level + 1};
        ol_path(within.shown, "%s/%s", place->shown, entries[i]->d_name);
        ol_path(within.real, "%s/%s", place->real, entries[i]->d_name);
        if (!ol_stop_signal()) {
            visit(search, &within);
        }
        free(entries[i]);
    }
    free(entries);
}

// Links within a submission are not followed.
static void search_place(Search *search, Place *place) {
    struct stat status;
    char mark[OL_PATH_BYTES];
    if (lstat(place->real, &status) != 0 || S_ISLNK(status.st_mode) ||
        !(is_zip(place->real) ? enter_zip(search, place) : S_ISDIR(status.st_mode))) {
        return;
    }
    if (ol_is_bot_directory(place->real, search->needs_json)) {
        add_bot(search->sources, place);
    } else if (place->level < MOST_LEVELS &&
               access(ol_path(mark, "%s/pyvenv.cfg", place->real), F_OK) != 0) {
        visit_within(search, place, search_place);
    }
}

static void add_submission(Search *search, Place *place) {
    const int before = search->sources->count;
    char real[OL_PATH_BYTES];
    if (!realpath(place->real, real) || !(ol_is_directory(real) || is_zip(real)) ||
        ol_is_common_directory(real)) {
        pass_over(search->sources, place->shown, "it is neither a bot's directory nor a zip file");
        return;
    }
    // What is unpacked counts against the limits of the outermost zip file.
    search->unzipped = place->submission ? search->unzipped : (OlUnzipped){0};
    if (!place->submission) {
        ol_path(place->shown, "%s", real);
    }
    ol_path(place->real, "%s", real);
    place->level = 0;
    if (is_zip(real) && !enter_zip(search, place)) {
        return;
    }
    if (ol_is_bot_directory(place->real, false)) {
        add_bot(search->sources, place);
        return;
    }
    place->submission = place->real;
    for (int pass = 0; pass < 2 && search->sources->count == before; pass++) {
        search->needs_json = pass == 0;
        visit_within(search, place, search_place);
    }
    if (search->sources->count == before) {
        pass_over(search->sources, place->shown,
                  "it holds no bot, which is a directory NAME with NAME.json or NAME.sh in it");
    }
}

bool ol_add_submissions(OlSources *sources, const char *path) {
    Search search = {.sources = sources};
    Place place = {0};
    if (!realpath(path, place.real) || ol_is_bot_directory(place.real, false) ||
        !(ol_is_directory(place.real) || is_zip(place.real))) {
        return false;
    }
    ol_path(place.shown, "%s", place.real);
    if (is_zip(place.real) && !enter_zip(&search, &place)) {
        return true;
    }
    if (ol_is_bot_directory(place.real, false)) {
        add_bot(sources, &place);
    } else {
        visit_within(&search, &place, add_submission);
    }
    return true;
}
