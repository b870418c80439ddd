// Holds the bot under test in recorded games, from any venue, to the bars of test_behaviour.c.
#include "arena/recording/recording.h"
#include "conduct.h"
#include "steady.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_all(char **paths, OlRecordSink sink) {
    for (; *paths; paths++) {
        OlError error;
        if (!ol_recording_read(*paths, sink, &error)) {
            fprintf(stderr, "%s\n", error.text);
            exit(2);
        }
    }
}

static bool check_accuracy(char **paths) {
    Accuracy accuracy = {0};
    read_all(paths, accuracy_sink(&accuracy));
    printf("%d of %d shots at a steady target hit\n", accuracy.hits, accuracy.shots);
    return accuracy.shots > 0 && accuracy.hits >= 0.95 * accuracy.shots;
}

static bool check_conduct(char **paths) {
    Conduct conduct = {0};
    read_all(paths, conduct_sink(&conduct));
    printf("%d rounds: %d wall hits, still for %d turns at most, %d of %d hits on teammates\n",
           conduct.rounds, conduct.wall_hits, conduct.longest_still, conduct.friendly_hits,
           conduct.hits);
    return conduct.longest_still < 100 && 10 * conduct.wall_hits < conduct.rounds;
}

int main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "accuracy") == 0) {
        return !check_accuracy(argv + 2);
    }
    if (argc > 2 && strcmp(argv[1], "conduct") == 0) {
        return !check_conduct(argv + 2);
    }
    fputs("Usage: check_recordings accuracy|conduct FILE.battle.gz...\n", stderr);
    return 2;
}
