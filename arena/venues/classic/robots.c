#include "arena/venues/classic/robots.h"

#include "arena/system/memory.h"
#include "arena/venues/classic/java_process.h"

#include <stdlib.h>

static void read_name(OlClassicMessage message, OlRobotName *robot) {
    double number = 0;
    ol_classic_take(&message, &number, sizeof number);
    if (message.kind == OL_CLASSIC_NAME) {
        robot->robot_count = (int)number;
        ol_classic_split_name(message, robot->name, robot->version);
    } else {
        ol_fail(&robot->refusal, "%.*s", (int)message.size, message.data);
    }
}

OlRobotName *ol_classic_names(const char *adapter_jar, const char *const *sources, int count,
                              int team_size) {
    OlWords words = {0};
    ol_add_words(&words, OL_WORDS("-XX:TieredStopAtLevel=1", "outlast.Robots",
                                  team_size > 1 ? "team" : "robot"));
    for (int i = 0; i < count; i++) {
        ol_add_words(&words, OL_WORDS(sources[i]));
    }
    OlLog *log = ol_log_create(NULL, NULL, NULL);
    OlJavaProcess *java = ol_java_start(&(OlJavaCommand){adapter_jar, words.items, .log = log});
    ol_free_words(&words);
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
