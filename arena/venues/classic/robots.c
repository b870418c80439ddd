#include "arena/venues/classic/robots.h"

#include "arena/system/memory.h"
#include "arena/venues/classic/java_process.h"

#include <stdlib.h>

static void read_name(OlClassicMessage message, OlRobotName *robot) {
    double index = 0;
    if (message.kind == OL_CLASSIC_NAME) {
        ol_classic_split_name(message, robot->name, robot->version);
    } else if (ol_classic_take(&message, &index, sizeof index)) {
        ol_fail(&robot->refusal, "%.*s", (int)message.size, message.data);
    }
}

OlRobotName *ol_classic_names(const char *adapter_jar, const char *const *robots, int count) {
    const char *const arguments[] = {"-XX:TieredStopAtLevel=1", "outlast.Robots",
                                     OL_ROBOCODE_SAMPLES, NULL};
    OlLog *log = ol_log_create(NULL, NULL, NULL);
    OlJavaProcess *java =
        ol_java_start(&(OlJavaCommand){adapter_jar, arguments, robots, count, .log = log});
    OlRobotName *names = ol_array(count, sizeof *names);
    int known = 0;
    while (known < count && ol_classic_fill(&java->inbox, java->report)) {
        for (OlClassicMessage message; known < count && ol_classic_next(&java->inbox, &message);) {
            read_name(message, &names[known++]);
        }
    }
    ol_java_stop(java);
    if (known < count) {
        fputs("error: cannot read the robots' jars. Java said:\n", stderr);
        ol_log_show(log);
        exit(EXIT_FAILURE);
    }
    ol_log_destroy(log);
    return names;
}
