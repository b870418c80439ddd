// What the command line names as opponents, with its folders and lists taken apart.
#ifndef OUTLAST_ARENA_SOURCES_H
#define OUTLAST_ARENA_SOURCES_H

#include <stdbool.h>

// One brain, bot's directory or classic robot, which need not exist.
typedef struct Source {
    char *text;
    bool from_folder;
} Source;

// Start with zeroes.
typedef struct Sources {
    Source *items;
    int count;
} Sources;

// Adds one argument, or all that it holds: a folder's bots by name, a list's in its order. Ends the
// process on a folder of no robots, or on a file that is no list.
void sources_add(Sources *sources, const char *argument, bool robocode);
void sources_free(Sources *sources);

// BRAIN, or more as the simulator takes it, such as BRAIN:KEY=VALUE. A brain's name wins over a
// directory of that name, which can be given as ./NAME.
bool names_brain(const char *text);

bool is_directory(const char *path);

#endif
