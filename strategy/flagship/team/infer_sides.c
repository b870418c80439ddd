#include "strategy/flagship/team/infer_sides.h"

// Shares of the enemies' hits that land on other enemies.
#define AMONG_ALLIES 0.1 // stray shots
#define AMONG_RIVALS 0.7
#define DIVIDE 0.4
#define PRIOR_HITS 10.0 // for which the first impression counts

// The first impression is that as many enemies as we are make one team.
void ol_infer_sides(OlSideEvidence *evidence, const OlTracks *tracks, const OlHitLog *hits,
                    OlSides *sides) {
    const OlWorld *world = tracks->world;
    int team_size = 1;
    for (int bot = 1; bot <= world->contact_count; bot++) {
        const OlHitRecord *record = &hits->bots[bot];
        if (!ol_is_enemy(tracks, bot)) {
            team_size++;
        } else if (record->victim_turn == world->turn) {
            evidence->hits++;
            evidence->hits_within += ol_is_enemy(tracks, record->victim);
        }
    }
    sides->enemies = world->enemy_count > sides->enemies ? world->enemy_count : sides->enemies;
    const double prior = sides->enemies == team_size ? AMONG_ALLIES : AMONG_RIVALS;
    const double within =
        (evidence->hits_within + PRIOR_HITS * prior) / (evidence->hits + PRIOR_HITS);
    sides->two = team_size > 1 && (sides->enemies == 1 || within < DIVIDE);
}
