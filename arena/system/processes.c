#include "arena/system/processes.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "bot/error.h"
#include "bot/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

#define LOCK_FILE "outlast-scratch.lock"

enum {
    OPEN_DIRECTORY = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC,
    GRACE_MS = 2000, // between SIGTERM and SIGKILL
    LOOK_EVERY_MS = 5,
    LOG_TAIL_BYTES = 2000,
    CANNOT_RUN = 127,
    MOST_DESCRIPTORS = 4096,
};

typedef struct Child {
    pid_t process;
    bool has_group; // some process is still in the group that it led
    int exit_status;
} Child;

// Exit handlers take no arguments, so what they must clear away is kept here.
static struct {
    Child *children;
    int child_count;
    char scratch[OL_PATH_BYTES];
    char **paths;
    int path_count;
    char root[OL_PATH_BYTES]; // the first process's scratch, which holds its children's
} kept;

static volatile sig_atomic_t stop_signal;

void ol_add_words(OlWords *words, const char *const *more) {
    for (; more && *more; more++) {
        words->items = ol_must(realloc(words->items, ((size_t)words->count + 2) * sizeof *more));
        words->items[words->count++] = ol_must(strdup(*more));
        words->items[words->count] = NULL;
    }
}

void ol_free_words(OlWords *words) {
    while (words->count > 0) {
        free((char *)words->items[--words->count]);
    }
    free(words->items);
    words->items = NULL;
}

static void on_stop_signal(int number) { stop_signal = number; }

void ol_catch_stop_signals(void) {
    const struct sigaction action = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) { // as it is under nohup
        sigaction(SIGHUP, &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int ol_stop_signal(void) { return stop_signal; }

// Takes over the descriptor. Links are never followed, and locked folders are opened first.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
static void empty_directory(int directory) {
    DIR *listing = directory < 0 ? NULL : fdopendir(directory);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        struct stat status;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            unlinkat(directory, name, 0) != 0 &&
            fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISDIR(status.st_mode)) {
            fchmodat(directory, name, S_IRWXU, 0);
            empty_directory(openat(directory, name, OPEN_DIRECTORY));
            unlinkat(directory, name, AT_REMOVEDIR);
        }
    }
    if (listing) {
        closedir(listing);
    }
}

void ol_remove_tree(const char *path) {
    empty_directory(open(path, OPEN_DIRECTORY));
    remove(path);
}

static void clear_away(void) {
    ol_stop_children();
    if (kept.scratch[0]) {
        ol_remove_tree(kept.scratch);
    }
}

// Whether descendants whose parent ends become our children, so that we can find them.
static void adopt_orphans(bool adopt) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, (unsigned long)adopt);
#else
    (void)adopt;
#endif
}

static void clear_away_at_exit(void) {
    static bool registered;
    if (!registered) {
        registered = true;
        atexit(clear_away);
    }
    adopt_orphans(true);
}

// A run's processes hold a lock on a file in its directory, so one that is free was left behind.
static void remove_abandoned(const char *base) {
    DIR *listing = opendir(base);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char path[2 * OL_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s/" LOCK_FILE, base, entry->d_name);
        struct stat status;
        const bool is_ours =
            fnmatch("outlast-??????", entry->d_name, 0) == 0 &&
            fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISDIR(status.st_mode) && status.st_uid == geteuid();
        const int lock = is_ours ? open(path, O_RDWR | O_CLOEXEC) : -1;
        if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
            *strrchr(path, '/') = '\0';
            ol_remove_tree(path);
        }
        if (lock >= 0) {
            close(lock);
        }
    }
    if (listing) {
        closedir(listing);
    }
}

static void make_scratch(void) {
    const char *base = kept.root[0] ? kept.root : getenv("TMPDIR");
    base = base && base[0] ? base : "/tmp";
    char pattern[OL_PATH_BYTES + sizeof "/outlast-XXXXXX"];
    snprintf(pattern, sizeof pattern, "%s/outlast-XXXXXX", base);
    if (!mkdtemp(pattern) || !realpath(pattern, kept.scratch)) {
        ol_die(EXIT_FAILURE, "cannot make a directory in %s: %s", base, strerror(errno));
    }
    clear_away_at_exit();
    if (!kept.root[0]) {
        memcpy(kept.root, kept.scratch, sizeof kept.root);
        // The file gets its name only once it is locked.
        char name[sizeof pattern + sizeof LOCK_FILE];
        snprintf(pattern, sizeof pattern, "%s/locking", kept.root);
        snprintf(name, sizeof name, "%s/" LOCK_FILE, kept.root);
        if (flock(open(pattern, O_RDWR | O_CREAT | O_CLOEXEC, 0600), LOCK_EX) == 0) {
            rename(pattern, name);
        }
        remove_abandoned(base);
    }
}

const char *ol_scratch_root(void) {
    if (!kept.root[0]) {
        make_scratch();
    }
    return kept.root;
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

pid_t ol_fork(void) {
    clear_away_at_exit();
    fflush(NULL);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) {
        ol_die(EXIT_FAILURE, "cannot start a process: %s", strerror(errno));
    }
    setpgid(child, child);
    if (child > 0) {
        kept.children = ol_grow(kept.children, kept.child_count, sizeof *kept.children);
        kept.children[kept.child_count++] = (Child){child, true, -1};
        return child;
    }
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM); // in case the parent is killed with no chance to clear away
#endif
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
    kept.child_count = 0;
    kept.scratch[0] = '\0';
    return 0;
}

static void redirect(int target, int descriptor, const char *path) {
    const int flags = O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC;
    dup2(descriptor > 0 ? descriptor : open(path ? path : "/dev/null", flags, 0600), target);
    fcntl(target, F_SETFD, 0); // dup2 leaves the flag alone if the two numbers are the same
}

// Whether a list of NAME, VALUE, ..., NULL has the name that `entry` starts with.
static bool sets(const char *const *variables, const char *entry) {
    const size_t length = strcspn(entry, "=");
    for (; variables && variables[0]; variables += 2) {
        if (strncmp(variables[0], entry, length) == 0 && !variables[0][length]) {
            return true;
        }
    }
    return false;
}

// As NAME=VALUE. Of two values for one name, the later holds.
static OlWords environment_of(const OlSpawn *spawn) {
    OlWords environment = {0};
    for (char **entry = environ; *entry && !spawn->inherits_nothing; entry++) {
        if (!sets(spawn->variables, *entry)) {
            ol_add_words(&environment, OL_WORDS(*entry));
        }
    }
    for (const char *const *pair = spawn->variables; pair && pair[0]; pair += 2) {
        if (!sets(pair + 2, pair[0])) {
            char *entry = NULL;
            const int length = asprintf(&entry, "%s=%s", pair[0], pair[1]);
            ol_add_words(&environment, OL_WORDS(ol_must(length < 0 ? NULL : entry)));
            free(entry);
        }
    }
    return environment;
}

// Allocates nothing: see ol_fork.
static _Noreturn void run_program(const OlSpawn *spawn, OlPipes pipes) {
    signal(SIGPIPE, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    redirect(STDIN_FILENO, spawn->input, NULL);
    redirect(STDOUT_FILENO, pipes.output, spawn->output);
    redirect(STDERR_FILENO, pipes.errors, spawn->errors);
    if (pipes.extra > 0) {
        redirect(OL_EXTRA_DESCRIPTOR, pipes.extra, NULL);
    }
    if (spawn->inherits_nothing) {
        for (int other = OL_EXTRA_DESCRIPTOR + (pipes.extra > 0); other < MOST_DESCRIPTORS;
             other++) {
            close(other);
        }
    }
    if (!spawn->directory || chdir(spawn->directory) == 0) {
        execvp(spawn->arguments[0], (char *const *)spawn->arguments);
    }
    ol_print_line(stderr, "cannot run %s: %s", spawn->arguments[0], strerror(errno));
    _exit(CANNOT_RUN);
}

pid_t ol_spawn_piped(const OlSpawn *spawn, OlPipes pipes) {
    OlWords environment = environment_of(spawn);
    const pid_t child = ol_fork();
    if (child == 0) {
        static char *no_variables[] = {NULL};
        environ = environment.items ? (char **)environment.items : no_variables;
        run_program(spawn, pipes);
    }
    ol_free_words(&environment);
    return child;
}

pid_t ol_spawn(const OlSpawn *spawn) { return ol_spawn_piped(spawn, (OlPipes){0}); }

bool ol_fork_detached(void) {
    adopt_orphans(false);
    const pid_t child = fork();
    if (child == 0) {
        if (setsid() >= 0 && fork() == 0) {
            return true;
        }
        _exit(EXIT_SUCCESS);
    }
    if (child > 0) {
        ol_wait_for(child);
    }
    adopt_orphans(true);
    return false;
}

void ol_spawn_detached(const char *const *arguments) {
    if (ol_fork_detached()) {
        run_program(&(OlSpawn){.arguments = arguments}, (OlPipes){0});
    }
}

void ol_pipe(int ends[2]) {
    if (pipe(ends) != 0) {
        ol_die(EXIT_FAILURE, "cannot make a pipe: %s", strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

int ol_wait_for(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

// The newest of that number, or NULL.
static Child *find_child(pid_t process) {
    for (int i = kept.child_count - 1; i >= 0; i--) {
        if (kept.children[i].process == process) {
            return &kept.children[i];
        }
    }
    return NULL;
}

// Collects the children that have ended, and forgets empty groups, whose numbers may be reused.
// Returns whether any child is left.
static bool reap(void) {
    pid_t ended = 0;
    for (int status = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        Child *child = find_child(ended);
        if (child) {
            child->exit_status =
                WIFSIGNALED(status) ? OL_EXIT_BY_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
        }
    }
    for (int i = 0; i < kept.child_count; i++) {
        Child *child = &kept.children[i];
        child->has_group = child->has_group && kill(-child->process, 0) == 0;
    }
    return ended == 0;
}

bool ol_is_running(pid_t process) {
    reap();
    return kill(-process, 0) == 0 || kill(process, 0) == 0;
}

int ol_exit_status(pid_t child) {
    reap();
    const Child *found = find_child(child);
    return found ? found->exit_status : -1;
}

static void signal_groups(int number) {
    for (int i = 0; i < kept.child_count; i++) {
        if (kept.children[i].has_group) {
            kill(-kept.children[i].process, number);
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
    free(kept.children);
    kept.children = NULL;
    kept.child_count = 0;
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
