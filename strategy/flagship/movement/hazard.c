#include "strategy/flagship/movement/hazard.h"

#include "strategy/world/sides.h"

// Turns by which enemies are moved on. Moving them as far as the paths go played no better.
enum { ENEMY_LOOKAHEAD = 4 };

static OlBotPlace place_of(const OlHazard *hazard, int bot) {
    const OlTracks *tracks = hazard->tracks;
    const int turn = tracks->world->turn;
    const OlHitRecord *record = &hazard->hits->bots[bot];
    OlBody body = ol_trail_end(&tracks->trails[bot]);
    const int then = turn + ENEMY_LOOKAHEAD;
    body.position = ol_expected_position(hazard->forecaster, bot, then);
    const OlVec soon = ol_expected_position(hazard->forecaster, bot, then + OL_SOON_TURNS);
    return (OlBotPlace){body,
                        ol_energy_of(tracks, bot),
                        record->hit_us_turn ? turn - record->hit_us_turn : OL_NO_HIT,
                        record->our_hit_turn ? turn - record->our_hit_turn : OL_NO_HIT,
                        ol_side_of(tracks, bot),
                        ol_sub(soon, body.position)};
}

void ol_list_hazards(const OlHazard *hazard, double per_taken, double per_dealt,
                     OlHazards *hazards) {
    const OlTracks *tracks = hazard->tracks;
    OlBotPlace bots[OL_INDEXES];
    bots[0] = (OlBotPlace){.energy = ol_energy_of(tracks, OL_US)}; // the paths say where we are
    for (int i = 1; i < tracks->present_count; i++) {
        bots[i] = place_of(hazard, tracks->present[i]);
    }
    *hazards = (OlHazards){hazard->network, (float)per_taken, (float)per_dealt, .count = 0};
    for (int i = 1; i < tracks->present_count && hazards->count < OL_HAZARD_ENEMIES; i++) {
        const int bot = tracks->present[i];
        if (ol_is_enemy(tracks, bot)) {
            OlHazardEnemy *enemy = &hazards->enemies[hazards->count];
            *enemy = ol_hazard_enemy(&tracks->world->rules, bots, tracks->present_count, 0, i);
            ol_describe_enemy(hazard->forecaster, bot, enemy->character);
            hazards->bots[hazards->count++] = bot;
        }
    }
}
