// Which robots some jars hold.
#ifndef OUTLAST_ARENA_CLASSIC_ROBOTS_H
#define OUTLAST_ARENA_CLASSIC_ROBOTS_H

#include "bot/error.h"
#include "protocol/host/record.h"

typedef struct OlRobotName {
    char name[OL_NAME_BYTES], version[OL_NAME_BYTES];
    OlError refusal; // why it cannot take part, or empty
} OlRobotName;

// Each robot is a jar's path, or sample.NAME. The caller frees the array. Ends the process if Java
// does not answer.
OlRobotName *ol_classic_names(const char *adapter_jar, const char *const *robots, int count);

#endif
