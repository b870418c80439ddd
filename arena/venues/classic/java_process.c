#include "arena/venues/classic/java_process.h"

#include "arena/system/memory.h"
#include "arena/system/paths.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

OlJavaProcess *ol_java_start(const OlJavaCommand *command) {
    char class_path[2 * OL_PATH_BYTES];
    char adapter[OL_PATH_BYTES];
    snprintf(class_path, sizeof class_path, "%s:%s", OL_ROBOCODE_JAR, command->adapter_jar);
    ol_path(adapter, "-Doutlast.adapter=%s", command->adapter_jar);
    const char *samples = "-Doutlast.samples=" OL_ROBOCODE_SAMPLES;
    OlWords words = {0};
    // With its performance data on, a killed process would leave a file behind.
    ol_add_words(&words, OL_WORDS("java", "-XX:-UsePerfData", "-cp", class_path, adapter, samples));
    ol_add_words(&words, command->arguments);

    // In the plain C locale, Java opens only ASCII paths.
    const OlSpawn spawn = {.arguments = words.items,
                           .variables = OL_WORDS("LC_ALL", "C.UTF-8"),
                           .input = command->input};
    int report[2];
    ol_pipe(report);
    OlJavaProcess *java = ol_array(1, sizeof *java);
    java->report = report[0];
    const OlPipes pipes = {ol_log_pipe(command->log), ol_log_pipe(command->log), report[1]};
    if (command->confinement) {
        char libraries[] = OL_ROBOCODE_JAR;
        ol_go_up(libraries);
        ol_let_read(command->confinement, libraries);
        ol_let_read(command->confinement, OL_ROBOCODE_SAMPLES);
        ol_let_read(command->confinement, command->adapter_jar);
        java->process = ol_spawn_confined(command->confinement, &spawn, pipes);
    } else {
        java->process = ol_spawn_piped(&spawn, pipes);
    }
    close(report[1]);
    ol_free_words(&words);
    return java;
}

void ol_java_stop(OlJavaProcess *java) {
    kill(-java->process, SIGKILL);
    ol_wait_for(java->process);
    close(java->report);
    free(java);
}
