// Which robots and teams some jars hold.
#ifndef OUTLAST_ARENA_CLASSIC_ROBOTS_H
#define OUTLAST_ARENA_CLASSIC_ROBOTS_H

#include "bot/error.h"
#include "protocol/host/record.h"

typedef struct OlRobotName {
    char name[OL_NAME_BYTES], version[OL_NAME_BYTES];
    int robot_count; // above 1 for a team
    OlError refusal; // why it cannot take part, or empty
} OlRobotName;

// Each source is a jar's path, or sample.NAME. `team_size` decides for a jar that holds both a
// robot and a team. The caller frees the array. Ends the process if Java does not answer.
OlRobotName *ol_classic_names(const char *adapter_jar, const char *const *sources, int count,
                              int team_size);

#endif
