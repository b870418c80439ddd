#include "arena/system/snapshot.h"

#include "arena/system/paths.h"
#include "arena/system/processes.h"
#include "bot/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_MEGABYTES = 2000, MOST_FILES = 200000, MOST_LEVELS = 100, CHUNK_BYTES = 64 << 10 };

typedef struct Snapshot {
    uint64_t hash; // results hold it, so what goes into it must not change
    int64_t bytes;
    int files, level;
    const char *const *left_out;
    OlError *error;
} Snapshot;

static void mix(Snapshot *snapshot, const char *bytes, size_t size) {
    uint64_t hash = snapshot->hash;
    for (size_t i = 0; i < size; i++) {
        hash = ol_hash_byte(hash, (uint8_t)bytes[i]);
    }
    snapshot->hash = hash;
}

static bool fail_at(const Snapshot *snapshot, const char *path) {
    return ol_fail(snapshot->error, "cannot copy %s: %s", path, strerror(errno));
}

static bool copy_file(Snapshot *snapshot, const char *source, const char *copy) {
    FILE *from = fopen(source, "rbe");
    FILE *to = from && copy ? fopen(copy, "wbxe") : NULL;
    bool sound = from && (!copy || (to && fchmod(fileno(to), S_IRWXU) == 0));
    static char chunk[CHUNK_BYTES];
    for (size_t size; sound && (size = fread(chunk, 1, sizeof chunk, from)) > 0;) {
        mix(snapshot, chunk, size);
        sound = !to || fwrite(chunk, 1, size, to) == size;
    }
    sound = sound && !ferror(from);
    sound = ((!to || fclose(to) == 0) && sound) || fail_at(snapshot, source);
    if (from) {
        fclose(from);
    }
    return sound;
}

static bool copy_link(Snapshot *snapshot, const char *source, const char *copy) {
    char target[OL_PATH_BYTES] = "";
    const bool sound =
        readlink(source, target, sizeof target - 1) > 0 && (!copy || symlink(target, copy) == 0);
    mix(snapshot, target, strlen(target));
    return sound || fail_at(snapshot, source);
}

static int is_kept(const struct dirent *entry) {
    return !ol_matches(entry->d_name, OL_WORDS(".", "..", ".git", "__pycache__", ".DS_Store",
                                               ".*.outlast-lock", "*.battle.gz"));
}

static bool is_left_out(const Snapshot *snapshot, const char *path) {
    bool found = strcmp(path, ol_scratch_root()) == 0;
    for (const char *const *other = snapshot->left_out; other && *other; other++) {
        found = found || ol_is_same_file(path, *other);
    }
    return found;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
static bool copy_entry(Snapshot *snapshot, const char *source, const char *copy) {
    struct stat status;
    if (lstat(source, &status) != 0) {
        return fail_at(snapshot, source);
    }
    snapshot->bytes += S_ISREG(status.st_mode) ? status.st_size : 0;
    if (++snapshot->files > MOST_FILES || snapshot->bytes > MOST_MEGABYTES * INT64_C(1000000)) {
        return ol_fail(snapshot->error, "a bot may have %d files and %d MB, which %s goes past",
                       MOST_FILES, MOST_MEGABYTES, source);
    }
    if (snapshot->level > MOST_LEVELS) {
        return ol_fail(snapshot->error, "a bot may have folders %d deep, which %s goes past",
                       MOST_LEVELS, source);
    }
    bool sound = true;
    if (S_ISLNK(status.st_mode)) {
        sound = copy_link(snapshot, source, copy);
    } else if (S_ISREG(status.st_mode)) {
        sound = copy_file(snapshot, source, copy);
    } else if (S_ISDIR(status.st_mode)) {
        struct dirent **entries = NULL;
        const int count = scandir(source, &entries, is_kept, ol_by_name);
        sound = (count >= 0 && (!copy || mkdir(copy, S_IRWXU) == 0)) || fail_at(snapshot, source);
        snapshot->level++;
        for (int i = 0; i < count; i++) {
            const char *name = entries[i]->d_name;
            char from[OL_PATH_BYTES];
            char to[OL_PATH_BYTES];
            if (sound && !is_left_out(snapshot, ol_path(from, "%s/%s", source, name))) {
                mix(snapshot, name, strlen(name) + 1);
                sound = copy_entry(snapshot, from, copy ? ol_path(to, "%s/%s", copy, name) : NULL);
            }
            free(entries[i]);
        }
        snapshot->level--;
        free(entries);
    }
    mix(snapshot, "/", 1);
    // Build tools go by the times.
    if (copy) {
        const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = status.st_mtime}};
        utimensat(AT_FDCWD, copy, times, AT_SYMLINK_NOFOLLOW);
    }
    return sound;
}

bool ol_snapshot(const char *source, const char *copy, const char *const *left_out,
                 char checksum[OL_CONTENTS_CHECKSUM_BYTES], OlError *error) {
    Snapshot snapshot = {.hash = ol_hash_text(""), .left_out = left_out, .error = error};
    char real[OL_PATH_BYTES];
    const bool sound =
        realpath(source, real) ? copy_entry(&snapshot, real, copy) : fail_at(&snapshot, source);
    snprintf(checksum, OL_CONTENTS_CHECKSUM_BYTES, "%016" PRIx64, snapshot.hash);
    return sound;
}
