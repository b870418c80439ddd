#include "arena/controller/processes.h"

#include "arena/common/arguments.h"
#include "arena/common/memory.h"
#include "bot/error.h"
#include "bot/system.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    GRACE_MS = 2000, // between SIGTERM and SIGKILL
    LOOK_EVERY_MS = 5,
    LOG_TAIL_BYTES = 2000,
    CANNOT_RUN = 127,
};

// Exit handlers take no arguments, so what they must clear away is kept here.
static struct {
    pid_t *groups;
    int group_count;
    char scratch[OL_PATH_BYTES];
    char **paths;
    int path_count;
} kept;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void ol_remove_tree(const char *path) {
    enum { OPEN_DIRECTORIES = 16 };
    nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
}

static void clear_away(void) {
    ol_stop_children();
    if (kept.scratch[0]) {
        ol_remove_tree(kept.scratch);
    }
}

static void promise_to_clear_away(void) {
    static bool promised;
    if (!promised) {
        promised = true;
        atexit(clear_away);
#ifdef __linux__
        prctl(PR_SET_CHILD_SUBREAPER, 1); // orphans become our children, so we can find them
#endif
    }
}

static void make_scratch(void) {
    const char *base = getenv("TMPDIR");
    base = base && base[0] ? base : "/tmp";
    char pattern[OL_PATH_BYTES];
    snprintf(pattern, sizeof pattern, "%s/outlast-XXXXXX", base);
    if (!mkdtemp(pattern) || !realpath(pattern, kept.scratch)) {
        ol_die(EXIT_FAILURE, "cannot make a directory in %s: %s", base, strerror(errno));
    }
    promise_to_clear_away();
}

const char *ol_scratch_path(const char *format, ...) {
    if (!kept.scratch[0]) {
        make_scratch();
    }
    char *path = NULL;
    size_t size = 0;
    FILE *text = ol_must(open_memstream(&path, &size));
    va_list arguments;
    va_start(arguments, format);
    fprintf(text, "%s/", kept.scratch);
    vfprintf(text, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    fclose(text);
    kept.paths = ol_grow(kept.paths, kept.path_count, sizeof *kept.paths);
    return kept.paths[kept.path_count++] = ol_must(path);
}

static void redirect(int descriptor, const char *path) {
    const int file = open(path ? path : "/dev/null", O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    dup2(file, descriptor);
}

static _Noreturn void become(const OlSpawn *spawn) {
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM); // in case we are killed with no chance to clear away
#endif
    if (spawn->input > 0) {
        dup2(spawn->input, STDIN_FILENO);
    } else {
        redirect(STDIN_FILENO, NULL);
    }
    redirect(STDOUT_FILENO, spawn->output);
    redirect(STDERR_FILENO, spawn->errors);
    for (const char *const *pair = spawn->variables; pair && pair[0]; pair += 2) {
        setenv(pair[0], pair[1], true);
    }
    if (!spawn->directory || chdir(spawn->directory) == 0) {
        execvp(spawn->arguments[0], (char *const *)spawn->arguments);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", spawn->arguments[0], strerror(errno));
    _exit(CANNOT_RUN);
}

pid_t ol_spawn(const OlSpawn *spawn) {
    promise_to_clear_away();
    const pid_t child = fork();
    if (child < 0) {
        ol_die(EXIT_FAILURE, "cannot start %s: %s", spawn->arguments[0], strerror(errno));
    }
    if (child == 0) {
        become(spawn);
    }
    setpgid(child, child);
    kept.groups = ol_grow(kept.groups, kept.group_count, sizeof *kept.groups);
    return kept.groups[kept.group_count++] = child;
}

// Collects the children that have ended, and forgets empty groups, whose numbers may be reused.
// Returns whether any child is left.
static bool reap(void) {
    pid_t ended = 0;
    do {
        ended = waitpid(-1, NULL, WNOHANG);
    } while (ended > 0);
    for (int i = 0; i < kept.group_count; i++) {
        if (kept.groups[i] && kill(-kept.groups[i], 0) != 0) {
            kept.groups[i] = 0;
        }
    }
    return ended == 0;
}

bool ol_is_running(pid_t process) {
    reap();
    return kill(-process, 0) == 0 || kill(process, 0) == 0;
}

static void signal_groups(int number) {
    for (int i = 0; i < kept.group_count; i++) {
        if (kept.groups[i]) {
            kill(-kept.groups[i], number);
        }
    }
}

// Reaches those that left their group. Only Linux lists them.
static void kill_adopted(void) {
    char text[64];
    snprintf(text, sizeof text, "/proc/self/task/%d/children", (int)getpid());
    FILE *list = fopen(text, "r");
    while (list && fscanf(list, "%63s", text) == 1) {
        const long child = strtol(text, NULL, 10);
        if (child > 0) {
            kill((pid_t)child, SIGKILL);
        }
    }
    if (list) {
        fclose(list);
    }
}

void ol_stop_children(void) {
    reap();
    signal_groups(SIGTERM);
    for (int waited = 0; waited < 2 * GRACE_MS && reap(); waited += LOOK_EVERY_MS) {
        if (waited >= GRACE_MS) {
            signal_groups(SIGKILL);
            kill_adopted();
        }
        poll(NULL, 0, LOOK_EVERY_MS);
    }
    signal_groups(SIGKILL);
    free(kept.groups);
    kept.groups = NULL;
    kept.group_count = 0;
}

void ol_show_log(const char *path) {
    char line[LOG_TAIL_BYTES + 1];
    bool empty = true;
    FILE *log = fopen(path, "r");
    if (log) {
        if (fseek(log, -LOG_TAIL_BYTES, SEEK_END) == 0) {
            fputs("    ...\n", stderr);
        }
        for (size_t shown = 0; shown < LOG_TAIL_BYTES && fgets(line, sizeof line, log);) {
            shown += line[0] ? strlen(line) : 1;
            line[strcspn(line, "\r\n")] = '\0';
            ol_print_line(stderr, "    %s", line);
            empty = false;
        }
        fclose(log);
    }
    if (empty) {
        fputs("    (nothing)\n", stderr);
    }
}
