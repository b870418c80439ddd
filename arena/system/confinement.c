#include "arena/system/confinement.h"

#include "arena/system/logs.h"
#include "arena/system/memory.h"
#include "arena/system/paths.h"
#include "arena/system/sockets.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

static const char *const SYSTEM[] = {"/usr", "/bin", "/sbin", "/lib",  "/lib32",     "/lib64",
                                     "/etc", "/opt", "/sys",  "/snap", "/nix/store", NULL};

// Beside a runtime's programs. Its parent as a whole may hold credentials, as ~/.cargo does.
static const char *const RUNTIME_PARTS[] = {
    "bin",        "lib",     "lib64",    "libexec", "include", "conf",     "release",
    "pyvenv.cfg", "version", "versions", "plugins", "pyenv.d", "installs", NULL};

// Programs that are often links into an installation elsewhere.
static const char *const RUNTIMES[] = {"python3", "python", "java", "node", "dotnet", NULL};

// Under the home folder. Build tools take locks in them.
static const char *const PACKAGE_CACHES[] = {
    ".m2/repository",  ".gradle/caches", ".gradle/wrapper", ".nuget/packages",
    ".cargo/registry", ".rustup",        "go/pkg/mod",      NULL};

// Lists of paths, which it may read.
static const char *const PATH_VARIABLES[] = {"JAVA_HOME", "CLASSPATH",       "PYTHONPATH",
                                             "NODE_PATH", "DOTNET_ROOT",     "RUSTUP_HOME",
                                             "GOROOT",    "LD_LIBRARY_PATH", NULL};
static const char *const OTHER_VARIABLES[] = {
    "PATH", "HOME",    "USER",        "LOGNAME",      "LANG",         "LANGUAGE", "LC_*",
    "TZ",   "PYENV_*", "VIRTUAL_ENV", "CONDA_PREFIX", "*SAN_OPTIONS", NULL};

// Waits for the end of its input, runs the program, and then waits for what that has left running.
static const char RUN_CLIENT[] =
    "read -r _; \"$@\" || exit; while kill -0 -1 2>/dev/null; do sleep 0.2; done";

enum { MOST_LINKS = 8 };

// Of two rules for one path, the later here holds.
typedef enum Access { HIDDEN, LINK, READ, WRITE, OVERLAY } Access;

typedef struct Rule {
    Access access;
    char *source, *path; // outside, and as the program sees it
} Rule;

struct OlConfinement {
    Rule *rules; // outermost first
    int count;
};

// What this system can do, once it has been tried.
static struct {
    bool tried, confines, overlays;
    OlError problem;
} machine;

bool ol_is_common_directory(const char *directory) {
    const char *const common[] = {getenv("HOME"), getenv("TMPDIR"), "/tmp"};
    for (size_t i = 0; i < sizeof common / sizeof *common; i++) {
        char real[OL_PATH_BYTES];
        if (common[i] && realpath(common[i], real) && ol_is_within(real, directory)) {
            return true;
        }
    }
    return false;
}

static void add_rule(OlConfinement *confinement, Access access, const char *source,
                     const char *path) {
    Rule *rules = confinement->rules =
        ol_grow(confinement->rules, confinement->count, sizeof *rules);
    int at = confinement->count++;
    for (; at > 0; at--) {
        const int order = strcmp(rules[at - 1].path, path);
        if (order < 0 || (order == 0 && rules[at - 1].access <= access)) {
            break;
        }
        rules[at] = rules[at - 1];
    }
    rules[at] = (Rule){access, ol_must(strdup(source)), ol_must(strdup(path))};
}

// The rule is for the real path. One that leads there through links becomes a link.
static void share(OlConfinement *confinement, Access access, const char *path) {
    char real[OL_PATH_BYTES];
    if (!path || !realpath(path, real) || strcmp(real, "/") == 0 ||
        (access == READ && ol_is_common_directory(real))) {
        return;
    }
    add_rule(confinement, access, real, real);
    const bool is_plain = path[0] == '/' && path[strlen(path) - 1] != '/' && !strstr(path, "//") &&
                          !strstr(path, "/./") && !strstr(path, "/..");
    if (is_plain && strcmp(path, real) != 0) {
        add_rule(confinement, LINK, real, path);
    }
}

static void share_within(OlConfinement *confinement, Access access, const char *directory,
                         const char *const *names) {
    for (; directory && *names; names++) {
        char path[OL_PATH_BYTES];
        share(confinement, access, ol_path(path, "%s/%s", directory, *names));
    }
}

void ol_let_read(OlConfinement *confinement, const char *path) { share(confinement, READ, path); }

void ol_let_write(OlConfinement *confinement, const char *path) { share(confinement, WRITE, path); }

void ol_hide(OlConfinement *confinement, const char *directory) {
    share(confinement, HIDDEN, directory);
}

// A bot may bring a virtual environment, so no link may lead from one to the user's other files.
static void share_installation(OlConfinement *confinement, const char *programs) {
    char parent[OL_PATH_BYTES];
    char real_parent[OL_PATH_BYTES];
    share(confinement, READ, ol_path(parent, "%s", programs));
    if (!ol_go_up(parent) || !realpath(parent, real_parent) ||
        ol_is_common_directory(real_parent)) {
        return;
    }
    for (const char *const *name = RUNTIME_PARTS; *name; name++) {
        char part[OL_PATH_BYTES];
        char real[OL_PATH_BYTES];
        if (realpath(ol_path(part, "%s/%s", parent, *name), real) &&
            ol_is_within(real, real_parent)) {
            share(confinement, READ, part);
        }
    }
}

// By its name, which may end in a version.
static bool is_runtime(const char *path) {
    const char *name = ol_file_name(path);
    const char *const *runtime = RUNTIMES;
    while (*runtime && strncmp(name, *runtime, strlen(*runtime)) != 0) {
        runtime++;
    }
    const char *rest = *runtime ? name + strlen(*runtime) : NULL;
    return rest && !rest[strspn(rest, "0123456789.")] && access(path, X_OK) == 0 &&
           !ol_is_directory(path);
}

void ol_let_run(OlConfinement *confinement, const char *directory) {
    share_installation(confinement, directory);
    for (const char *const *name = RUNTIMES; *name; name++) {
        char path[OL_PATH_BYTES];
        char parent[OL_PATH_BYTES];
        ol_path(path, "%s/%s", ol_path(parent, "%s", directory), *name);
        for (int i = 0; i < MOST_LINKS; i++) {
            char target[OL_PATH_BYTES] = "";
            if (readlink(path, target, sizeof target - 1) < 0 ||
                !is_runtime(target[0] == '/' ? ol_path(path, "%s", target)
                                             : ol_path(path, "%s/%s", parent, target))) {
                break;
            }
            ol_path(parent, "%s", path);
            ol_go_up(parent);
            share_installation(confinement, parent);
        }
    }
}

void ol_lend_copy(OlConfinement *confinement, const char *source, const char *path) {
    static int copies;
    if (machine.overlays) {
        add_rule(confinement, OVERLAY, source, path);
        return;
    }
    const char *copy = ol_scratch_path("lent-%d", ++copies);
    ol_wait_for(ol_spawn_piped(&(OlSpawn){.arguments = OL_WORDS("cp", "-RPp", "--", source, copy)},
                               (OlPipes){.errors = STDERR_FILENO}));
    add_rule(confinement, WRITE, copy, path);
}

static void share_listed(OlConfinement *confinement, const char *variable,
                         void (*let)(OlConfinement *, const char *)) {
    const char *value = getenv(variable);
    char *list = ol_must(strdup(value ? value : ""));
    for (char *rest = list; rest;) {
        char *path = strsep(&rest, ":");
        for (size_t end = strlen(path); end > 0 && strchr("/*", path[end - 1]); end--) {
            path[end - 1] = '\0';
        }
        if (path[0] == '/') {
            let(confinement, path);
        }
    }
    free(list);
}

OlConfinement *ol_confinement_create(void) {
    OlConfinement *confinement = ol_array(1, sizeof *confinement);
    const char *home = getenv("HOME");
    for (const char *const *path = SYSTEM; *path; path++) {
        share(confinement, READ, *path);
    }
    share(confinement, HIDDEN, home);
    share(confinement, HIDDEN, "/tmp");
    share(confinement, HIDDEN, ol_scratch_root());
    share_listed(confinement, "PATH", ol_let_run);
    for (const char *const *name = PATH_VARIABLES; *name; name++) {
        share_listed(confinement, *name, ol_let_read);
    }
    share_within(confinement, READ, home, OL_WORDS(".local/lib")); // pip's --user
    share_within(confinement, machine.overlays ? OVERLAY : READ, home, PACKAGE_CACHES);
    return confinement;
}

void ol_confinement_destroy(OlConfinement *confinement) {
    for (int i = 0; confinement && i < confinement->count; i++) {
        free(confinement->rules[i].source);
        free(confinement->rules[i].path);
    }
    free(confinement ? confinement->rules : NULL);
    free(confinement);
}

// Whether the rule next around it already shows the same, or it repeats the one before.
static bool is_needless(const Rule *rules, int index) {
    const Rule *rule = &rules[index];
    for (int i = index - 1; i >= 0 && (rule->access == LINK || rule->access == READ); i--) {
        if (ol_is_within(rule->path, rules[i].path)) {
            return rules[i].access != HIDDEN;
        }
    }
    return false;
}

static void add_rules(OlWords *words, const OlConfinement *confinement) {
    for (int i = 0; i < confinement->count; i++) {
        const Rule *rule = &confinement->rules[i];
        static const char *const FLAGS[] = {
            [LINK] = "--symlink", [READ] = "--ro-bind", [WRITE] = "--bind"};
        if (rule->access == HIDDEN) {
            ol_add_words(words, OL_WORDS("--tmpfs", rule->path));
        } else if (rule->access == OVERLAY) {
            ol_add_words(words,
                         OL_WORDS("--overlay-src", rule->source, "--tmp-overlay", rule->path));
        } else if (!is_needless(confinement->rules, i)) {
            ol_add_words(words, OL_WORDS(FLAGS[rule->access], rule->source, rule->path));
        }
    }
}

// `more` is the last of bubblewrap's options, and what comes before the program.
static pid_t spawn_under(const OlConfinement *confinement, OlSpawn spawn, OlPipes pipes,
                         const char *const *more) {
    OlWords words = {0};
    ol_add_words(&words, OL_WORDS("bwrap", "--unshare-all", "--unshare-user", "--cap-drop", "ALL",
                                  "--die-with-parent", "--new-session", "--proc", "/proc", "--dev",
                                  "/dev", "--chdir", spawn.directory ? spawn.directory : "/tmp"));
    add_rules(&words, confinement);
    ol_add_words(&words, more);
    ol_add_words(&words, spawn.arguments);
    // Bubblewrap must not get the others either: the program can read its environment.
    OlWords variables = {0};
    for (char **entry = environ; *entry; entry++) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(*entry, "="), *entry);
        if (ol_matches(name, PATH_VARIABLES) || ol_matches(name, OTHER_VARIABLES)) {
            ol_add_words(&variables, OL_WORDS(name, getenv(name) ? getenv(name) : ""));
        }
    }
    ol_add_words(&variables, spawn.variables);
    spawn.arguments = words.items;
    spawn.variables = variables.items;
    spawn.directory = NULL;
    spawn.inherits_nothing = true;
    const pid_t child = ol_spawn_piped(&spawn, pipes);
    ol_free_words(&words);
    ol_free_words(&variables);
    return child;
}

pid_t ol_spawn_confined(const OlConfinement *confinement, const OlSpawn *spawn, OlPipes pipes) {
    return spawn_under(confinement, *spawn, pipes, OL_WORDS("--"));
}

pid_t ol_spawn_confined_client(const OlConfinement *confinement, const OlSpawn *spawn,
                               OlPipes pipes, int port, int *listener) {
    int hold[2];
    int report[2];
    ol_pipe(hold);
    ol_pipe(report);
    OlSpawn held = *spawn;
    held.input = hold[0];
    pipes.extra = report[1];
    const pid_t child = spawn_under(confinement, held, pipes,
                                    OL_WORDS("--info-fd", "3", "--", "sh", "-c", RUN_CLIENT, "sh"));
    close(report[1]);
    FILE *info = ol_must(fdopen(report[0], "r"));
    char text[512] = "";
    text[fread(text, 1, sizeof text - 1, info)] = '\0';
    fclose(info);
    const char *field = strstr(text, "\"child-pid\":");
    *listener =
        field ? ol_listen_beside((pid_t)strtol(strchr(field, ':') + 1, NULL, 10), port) : -1;
    close(hold[0]);
    close(hold[1]);
    return child;
}

// Runs a command with a copy of the directory lent to it.
static bool succeeds(const char *directory, const char *command) {
    OlConfinement *confinement = ol_confinement_create();
    ol_lend_copy(confinement, directory, "/tmp/trial");
    OlLog *log = ol_log_create(NULL, NULL, NULL);
    const OlSpawn spawn = {.arguments = OL_WORDS("sh", "-c", command), .directory = "/tmp/trial"};
    const int status =
        ol_wait_for(ol_spawn_confined(confinement, &spawn, (OlPipes){.errors = ol_log_pipe(log)}));
    char cause[256];
    ol_log_last_line(log, cause, sizeof cause);
    ol_fail(&machine.problem, "this system cannot confine programs with bubblewrap (%s)", cause);
    ol_log_destroy(log);
    ol_confinement_destroy(confinement);
    return status == 0;
}

bool ol_can_confine(OlError *error) {
    if (!machine.tried) {
        // An overlay is a copy at no cost, but needs bubblewrap 0.11. Before Linux 6.6 a folder
        // that was removed from one cannot be made again.
        static const char REBUILD[] = "rmdir folder && mkdir folder";
        const char *trial = ol_scratch_path("trial");
        mkdir(trial, S_IRWXU);
        mkdir(ol_scratch_path("trial/folder"), S_IRWXU);
        machine.tried = machine.overlays = true;
        machine.overlays = succeeds(trial, REBUILD);
        machine.confines = machine.overlays || succeeds(trial, REBUILD);
    }
    return machine.confines || ol_fail(error, "%s", machine.problem.text);
}
