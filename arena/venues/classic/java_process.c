#include "arena/venues/classic/java_process.h"

#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "bot/system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

OlJavaProcess *ol_java_start(const OlJavaCommand *command) {
    char class_path[2 * OL_PATH_BYTES];
    snprintf(class_path, sizeof class_path, "%s:%s", OL_ROBOCODE_JAR, command->adapter_jar);
    // With its performance data on, a killed process would leave a file behind.
    const char *const first[] = {"java", "-XX:-UsePerfData", "-cp", class_path};
    int count = 0;
    while (command->arguments[count]) {
        count++;
    }
    const int total = (int)(sizeof first / sizeof *first) + count + command->robot_count;
    const char **arguments = ol_array(total + 1, sizeof *arguments);
    const char **next = mempcpy(arguments, first, sizeof first);
    next = mempcpy(next, command->arguments, (size_t)count * sizeof *next);
    memcpy(next, command->robots, (size_t)command->robot_count * sizeof *next);

    // In the plain C locale, Java opens only ASCII paths.
    const char *const variables[] = {"LC_ALL", "C.UTF-8", NULL};
    int report[2];
    ol_pipe(report);
    OlJavaProcess *java = ol_array(1, sizeof *java);
    java->report = report[0];
    java->process = ol_spawn_piped(
        &(OlSpawn){.arguments = arguments, .variables = variables, .input = command->input},
        (OlPipes){.output = ol_log_pipe(command->log),
                  .errors = ol_log_pipe(command->log),
                  .extra = report[1]});
    close(report[1]);
    free(arguments);
    return java;
}

void ol_java_stop(OlJavaProcess *java) {
    kill(-java->process, SIGKILL);
    ol_wait_for(java->process);
    close(java->report);
    free(java);
}
