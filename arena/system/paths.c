#include "arena/system/paths.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const char *ol_path(char path[OL_PATH_BYTES], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    if (vsnprintf(path, OL_PATH_BYTES, format, arguments) >= OL_PATH_BYTES) {
        path[0] = '\0';
    }
    va_end(arguments);
    return path;
}

const char *ol_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool ol_go_up(char *path) {
    char *slash = strrchr(path, '/');
    *(slash ? slash : path) = '\0';
    return path[0] != '\0';
}

bool ol_is_within(const char *path, const char *directory) {
    const size_t length = strcmp(directory, "/") == 0 ? 0 : strlen(directory);
    return strncmp(directory, path, length) == 0 && (path[length] == '/' || !path[length]);
}

bool ol_is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool ol_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool ol_matches(const char *name, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, name, 0) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

int ol_by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}
