#include "arena/classic/launch.h"

#include "arena/controller/processes.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPORT_DESCRIPTOR = 3 }; // where Host.java writes

static const char *const JAVA[] = {
    "java",
    // The adapter reads and writes a descriptor, which the sandbox forbids.
    "-DNOSECURITY=true", "-Djava.awt.headless=true",
    "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
    // One core, and robots that make much short-lived garbage.
    "-XX:+UseSerialGC", "-Xmn400m", "-Xms768m", "-Xmx2g", "-XX:+UseTransparentHugePages",
    // The compiler shares that core, and less inlining saves it more than it costs the robots.
    "-XX:MaxInlineLevel=6", "-XX:FreqInlineSize=120", "-XX:InlineSmallCode=1000",
    "-XX:-UsePerfData", // or a killed process leaves a file behind
};

// Like fork. The child keeps to one core, and dies with its parent but not by the terminal's
// Ctrl-C, which would look like a crash.
static pid_t fork_onto(int core) {
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0) {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        CPU_SET((size_t)core, &cores);
        sched_setaffinity(0, sizeof cores, &cores);
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(EXIT_FAILURE);
        }
    }
    return child;
}

static _Noreturn void become_java(const OlLaunch *launch, const OlMatchSetup *setup, int brain,
                                  int report) {
    char class_path[2 * PATH_MAX];
    char width[16];
    char height[16];
    char rounds[16];
    snprintf(class_path, sizeof class_path, "%s:%s", OL_ROBOCODE_JAR, setup->adapter_jar);
    snprintf(width, sizeof width, "%d", setup->width);
    snprintf(height, sizeof height, "%d", setup->height);
    snprintf(rounds, sizeof rounds, "%d", setup->rounds);
    const char *const host[] = {
        "-cp", class_path, "outlast.Host", launch->home,      OL_ROBOCODE_SAMPLES,
        width, height,     rounds,         setup->adapter_jar};

    const char *arguments[sizeof JAVA / sizeof *JAVA + sizeof host / sizeof *host + OL_MAX_BOTS];
    const char **next = mempcpy(mempcpy(arguments, JAVA, sizeof JAVA), host, sizeof host);
    for (int i = 0; i < setup->opponent_count; i++) {
        *next++ = setup->opponents[i];
    }
    *next = NULL;

    const int log = open(launch->log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    dup2(brain, STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    dup2(report, REPORT_DESCRIPTOR);
    setenv("LC_ALL", "C.UTF-8", true); // in the plain C locale, Java opens only ASCII paths
    execvp(arguments[0], (char *const *)arguments);
    perror("cannot run java");
    _exit(EXIT_FAILURE);
}

static bool start_brain(OlLaunch *launch, const OlMatchSetup *setup, int core, int sockets[2]) {
    launch->brain = fork_onto(core);
    if (launch->brain == 0) {
        close(sockets[1]);
        _exit(ol_classic_serve(&setup->brain, sockets[0]) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return launch->brain > 0;
}

static bool start_java(OlLaunch *launch, const OlMatchSetup *setup, int core, int brain) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    launch->report = ends[0];
    launch->java = fork_onto(core);
    if (launch->java == 0) {
        become_java(launch, setup, brain, ends[1]);
    }
    close(ends[1]);
    return launch->java > 0;
}

bool ol_launch_start(OlLaunch *launch, const OlMatchSetup *setup, int core) {
    *launch = (OlLaunch){.report = -1};
    snprintf(launch->home, sizeof launch->home, "%s", ol_scratch_path("classic-XXXXXX"));
    if (!mkdtemp(launch->home)) {
        launch->home[0] = '\0';
        return false;
    }
    snprintf(launch->log, sizeof launch->log, "%s/java.log", launch->home);
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        return false;
    }
    const bool started =
        start_brain(launch, setup, core, sockets) && start_java(launch, setup, core, sockets[1]);
    close(sockets[0]);
    close(sockets[1]);
    return started;
}

// Returns its wait status.
static int end_process(pid_t *process) {
    int status = 0;
    if (*process > 0) {
        kill(-*process, SIGKILL); // with whatever a robot started
        kill(*process, SIGKILL);  // it may not lead its group yet
        TEMP_FAILURE_RETRY(waitpid(*process, &status, 0));
    }
    *process = 0;
    return status;
}

int ol_launch_stop(OlLaunch *launch) {
    end_process(&launch->java);
    const int status = end_process(&launch->brain);
    return WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL && WTERMSIG(status) != SIGPIPE
               ? WTERMSIG(status)
               : 0;
}

void ol_launch_remove(OlLaunch *launch) {
    ol_launch_stop(launch);
    if (launch->report >= 0) {
        close(launch->report);
    }
    if (launch->home[0]) {
        ol_remove_tree(launch->home);
    }
}
