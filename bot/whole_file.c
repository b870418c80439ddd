#include "bot/whole_file.h"

#include "bot/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *ol_read_whole_file(const char *path, size_t limit, size_t *size, OlError *error) {
    FILE *file = ol_open_file(path, "rb");
    if (!file) {
        ol_fail(error, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = malloc(limit + 1);
    *size = bytes ? fread(bytes, 1, limit + 1, file) : 0;
    if (!bytes || ferror(file)) {
        ol_fail(error, "cannot read %s: %s", path, strerror(errno));
    } else if (*size > limit) {
        ol_fail(error, "%s is over the limit of %zu bytes", path, limit);
    } else {
        fclose(file);
        bytes[*size] = '\0';
        return bytes;
    }
    fclose(file);
    free(bytes);
    return NULL;
}
