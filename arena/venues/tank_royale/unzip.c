#include "arena/venues/tank_royale/unzip.h"

#include "arena/system/memory.h"
#include "arena/system/paths.h"
#include "arena/system/processes.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_MEGABYTES = 500, MOST_FILES = 50000, LONGEST_NAME = 1000, BLOCK_BYTES = 64 << 10 };

static bool fail_with(struct archive *zip, OlError *error) {
    const char *cause = archive_error_string(zip);
    return ol_fail(error, "it cannot be unpacked: %s", cause ? cause : "it is damaged");
}

// No file is written past the size that it declares.
static bool unpack_entry(struct archive *zip, struct archive_entry *entry, const char *directory,
                         OlUnzipped *total, OlError *error) {
    const int64_t size = archive_entry_size(entry);
    const int64_t room = MOST_MEGABYTES * INT64_C(1000000) - total->bytes;
    if (++total->files > MOST_FILES || size < 0 || size > room) {
        return ol_fail(error, "it unpacks to more than %d MB or %d files", MOST_MEGABYTES,
                       MOST_FILES);
    }
    total->bytes += size;
    const char *name = archive_entry_pathname(entry);
    const mode_t type = archive_entry_filetype(entry);
    if (!name || (type != AE_IFREG && type != AE_IFDIR)) {
        return true;
    }
    if (strlen(name) > LONGEST_NAME) {
        return ol_fail(error, "it holds a path of more than %d bytes", LONGEST_NAME);
    }
    char path[OL_PATH_BYTES];
    archive_entry_copy_pathname(entry, ol_path(path, "%s/%s", directory, name));
    archive_entry_set_perm(entry, S_IRWXU);
    archive_entry_set_size(entry, size);
    const int flags =
        ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_NODOTDOT | ARCHIVE_EXTRACT_SECURE_SYMLINKS;
    return archive_read_extract(zip, entry, flags) == ARCHIVE_OK || fail_with(zip, error);
}

bool ol_unzip(const char *path, const char *directory, OlUnzipped *total, OlError *error) {
    // In the plain C locale, libarchive gives only ASCII names.
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(utf8);
    struct archive *zip = ol_must(archive_read_new());
    archive_read_support_format_zip_seekable(zip);
    bool sound =
        archive_read_open_filename(zip, path, BLOCK_BYTES) == ARCHIVE_OK || fail_with(zip, error);
    struct archive_entry *entry = NULL;
    for (int status; sound && (status = archive_read_next_header(zip, &entry)) != ARCHIVE_EOF;) {
        sound = status >= ARCHIVE_WARN ? unpack_entry(zip, entry, directory, total, error)
                                       : fail_with(zip, error);
    }
    archive_read_free(zip);
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
    if (!sound) {
        ol_remove_tree(directory);
    }
    return sound;
}
