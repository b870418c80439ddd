#include "bot/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef _WIN32

#include <windows.h>

#include <shellapi.h>

static bool narrow_into(const wchar_t *wide, char *text, int size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) > 0;
}

static bool widen_into(const char *text, wchar_t wide[OL_PATH_BYTES]) {
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, OL_PATH_BYTES) > 0;
}

static char *narrow(const wchar_t *wide) {
    const size_t size = 3 * wcslen(wide) + 1;
    char *text = malloc(size);
    if (!text || !narrow_into(wide, text, (int)size)) {
        abort();
    }
    return text;
}

static bool narrow_path(const wchar_t *wide, char path[OL_PATH_BYTES]) {
    if (!narrow_into(wide, path, OL_PATH_BYTES)) {
        return false;
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return true;
}

double ol_seconds(void) { return (double)GetTickCount64() / 1000; }

uint64_t ol_fresh_seed(void) { return (uint64_t)time(NULL) << 20 ^ GetCurrentProcessId(); }

char **ol_arguments(int argc, char **argv) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 0; wide && count == argc && i < count; i++) {
        argv[i] = narrow(wide[i]);
    }
    LocalFree(wide);
    return argv;
}

const char *ol_variable(const char *name) {
    wchar_t wide_name[OL_PATH_BYTES];
    const wchar_t *value = widen_into(name, wide_name) ? _wgetenv(wide_name) : NULL;
    return value ? narrow(value) : NULL;
}

FILE *ol_open_file(const char *path, const char *mode) {
    wchar_t wide_path[OL_PATH_BYTES];
    wchar_t wide_mode[OL_PATH_BYTES];
    return widen_into(path, wide_path) && widen_into(mode, wide_mode)
               ? _wfopen(wide_path, wide_mode)
               : NULL;
}

bool ol_executable_path(char path[OL_PATH_BYTES]) {
    wchar_t wide[OL_PATH_BYTES];
    return GetModuleFileNameW(NULL, wide, OL_PATH_BYTES) && narrow_path(wide, path);
}

bool ol_working_directory(char path[OL_PATH_BYTES]) {
    wchar_t wide[OL_PATH_BYTES];
    return GetCurrentDirectoryW(OL_PATH_BYTES, wide) && narrow_path(wide, path);
}

static const char PATH_SEPARATORS[] = "/\\";

static bool exists(const char *path) {
    wchar_t wide[OL_PATH_BYTES];
    return widen_into(path, wide) && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES;
}

static bool full_path(const char *path, wchar_t full[OL_PATH_BYTES]) {
    wchar_t wide[OL_PATH_BYTES];
    return exists(path) && widen_into(path, wide) && _wfullpath(full, wide, OL_PATH_BYTES);
}

bool ol_is_same_file(const char *path, const char *other) {
    wchar_t first[OL_PATH_BYTES], second[OL_PATH_BYTES];
    return full_path(path, first) && full_path(other, second) && _wcsicmp(first, second) == 0;
}

void ol_on_stop_signal(void (*handler)(int)) {
    signal(SIGINT, handler);
    signal(SIGTERM, handler);
    signal(SIGBREAK, handler);
}

#else

#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

double ol_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

uint64_t ol_fresh_seed(void) { return (uint64_t)time(NULL) << 20 ^ (uint64_t)getpid(); }

char **ol_arguments(int argc, char **argv) {
    (void)argc;
    return argv;
}

const char *ol_variable(const char *name) { return getenv(name); }

FILE *ol_open_file(const char *path, const char *mode) { return fopen(path, mode); }

bool ol_executable_path(char path[OL_PATH_BYTES]) {
#ifdef __APPLE__
    char link[OL_PATH_BYTES];
    uint32_t size = sizeof link;
    return _NSGetExecutablePath(link, &size) == 0 && realpath(link, path);
#else
    return realpath("/proc/self/exe", path);
#endif
}

bool ol_working_directory(char path[OL_PATH_BYTES]) { return getcwd(path, OL_PATH_BYTES); }

static const char PATH_SEPARATORS[] = "/";

static bool exists(const char *path) { return access(path, F_OK) == 0; }

bool ol_is_same_file(const char *path, const char *other) {
    struct stat first, second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

void ol_on_stop_signal(void (*handler)(int)) {
    struct sigaction action = {0};
    action.sa_handler = handler;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN); // whoever reads our output may leave before the game ends
    signal(SIGXFSZ, SIG_IGN); // a recording may outgrow the limit on a file's size
}

#endif

FILE *ol_create_file(const char *path) {
    FILE *file = ol_open_file(path, "ab");
    struct stat status;
    if (file && fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size > 0) {
        fclose(file);
        errno = EEXIST;
        return NULL;
    }
    return file;
}

const char *ol_cut_program_name(char *path) {
    char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1])) {
        name--;
    }
    if (name > path) {
        name[-1] = '\0';
    }
    char *extension = strrchr(name, '.');
    if (extension && strcmp(extension, ".exe") == 0) {
        *extension = '\0';
    }
    return name;
}

bool ol_find_own_file(const char *name, char path[OL_PATH_BYTES]) {
    static const char *const PLACES[] = {"", OUTLAST_DATA_FROM_BIN "/"};
    char home[OL_PATH_BYTES];
    if (!ol_executable_path(home)) {
        return false;
    }
    ol_cut_program_name(home);
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
        if (snprintf(path, OL_PATH_BYTES, "%s/%s%s", home, PLACES[i], name) < OL_PATH_BYTES &&
            exists(path)) {
            return true;
        }
    }
    return false;
}

// Left alone, glibc raises this limit to the size of any block that is freed. The next game's brain
// then comes from the heap, where calloc touches every page and free keeps them.
void ol_return_freed_memory(void) {
#ifdef __GLIBC__
    enum { LARGE_BLOCK_BYTES = 16 * 1024 }; // below a movement log's keys, above a turn's blocks
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
}
