// Makes the recordings in data/ afresh: record_classic_fixtures DIRECTORY
#include "fight.h"
#include "probes.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        return 2;
    }
    const char *const rammers[] = {ADAPTER_JAR, "sample.RamFire", "sample.Crazy", "sample.SpinBot"};
    const char *const ducks[] = {ADAPTER_JAR, "sample.SittingDuck", "sample.SittingDuck",
                                 "sample.SittingDuck"};
    return fight(small_match(&WANDERER, rammers, 4), argv[1], "wanderer").end !=
               OL_MATCH_FINISHED ||
           fight(small_match(&MARKSMAN, ducks, 4), argv[1], "marksman").end != OL_MATCH_FINISHED;
}
