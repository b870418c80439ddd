// Makes the recordings in data/ afresh: record_classic_fixtures DIRECTORY
// Chance decides whether every rule comes into play in one; the tests tell.
#include "fight.h"
#include "probes.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        return 2;
    }
    const char *const rammers[] = {"", "sample.RamFire", "sample.Crazy", "sample.SpinBot"};
    const char *const ducks[] = {"", "sample.SittingDuck", "sample.SittingDuck",
                                 "sample.SittingDuck"};
    OlMatchSetup teams = team_match(&BRAWLER, 3);
    teams.rounds = 2;
    return fight(teams, argv[1], "teams").end != OL_MATCH_FINISHED ||
           fight(small_match(&WANDERER, rammers, 4), argv[1], "wanderer").end !=
               OL_MATCH_FINISHED ||
           fight(small_match(&MARKSMAN, ducks, 4), argv[1], "marksman").end != OL_MATCH_FINISHED;
}
