// Makes the recordings in data/ afresh: record_classic_fixtures DIRECTORY
// battle-1.battle.gz is then the wanderer's, and battle-1-2.battle.gz the marksman's.
#include "fight.h"
#include "probes.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        return 2;
    }
    const char *const brawlers[] = {"sample.RamFire", "sample.Crazy", "sample.SpinBot"};
    const char *const ducks[] = {"sample.SittingDuck", "sample.SittingDuck", "sample.SittingDuck"};
    OlClassicRun brawl = small_run(&WANDERER, brawlers, 3);
    OlClassicRun shoot = small_run(&MARKSMAN, ducks, 3);
    brawl.record_directory = shoot.record_directory = argv[1];
    return fight(&brawl) + fight(&shoot) == 2 ? 0 : 1;
}
