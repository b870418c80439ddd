// One of the Java programs in java/outlast, and the messages that it sends.
#ifndef OUTLAST_ARENA_CLASSIC_JAVA_PROCESS_H
#define OUTLAST_ARENA_CLASSIC_JAVA_PROCESS_H

#include "arena/system/confinement.h"
#include "arena/system/logs.h"
#include "arena/venues/classic/message.h"

typedef struct OlJavaCommand {
    const char *adapter_jar;      // the build's outlast-classic.jar
    const char *const *arguments; // options, the class and its arguments; they end in NULL
    OlLog *log;                   // for its stdout and stderr
    int input;                    // a descriptor, or 0
    OlConfinement *confinement;   // which gains Robocode's own files; or NULL
} OlJavaCommand;

typedef struct OlJavaProcess {
    pid_t process;
    int report; // the descriptor of its messages
    OlClassicInbox inbox;
} OlJavaProcess;

OlJavaProcess *ol_java_start(const OlJavaCommand *command);

// Kills it, with whatever a robot has started, and frees it.
void ol_java_stop(OlJavaProcess *java);

#endif
