// What things are worth, in points of our score. Gun and movement ask here, and put no price on
// anything themselves. An outlook holds all that depends on the kind of fight.
#ifndef OUTLAST_FLAGSHIP_VALUE_VALUE_H
#define OUTLAST_FLAGSHIP_VALUE_VALUE_H

#include "strategy/flagship/value/hit_rates.h"
#include "strategy/flagship/value/terms.h"
#include "strategy/flagship/waves/energy_tracking.h"

// The prices of one turn.
typedef struct OlPrices {
    double damage_taken; // points lost for each unit; above 0
    double damage_dealt; // points for each unit that a place promises

    int horizon;                  // turns for which a path is priced
    double near_place, far_place; // shares in which two places on a path stand for what follows
    double recent_place;          // points lost by going back to one
    double shadow; // what a point that our bullet spares us counts for; 0 for nothing
    double cover;  // points for each unit of damage that our bullet spares a teammate
} OlPrices;

// Shots like this one, for as long as nothing changes.
typedef struct OlShotPlan {
    int enemy;
    double power;
    double chance;   // of a hit, by the forecasts
    double per_turn; // the hits' worth less the shot's cost, for each turn until the next shot
} OlShotPlan;

typedef struct OlValue OlValue;

typedef struct OlOutlook {
    OlPrices (*prices)(const OlValue *value);
    // What firing is worth, hit or miss, and what a hit then adds.
    OlTerms (*shot)(const OlValue *value, double power);
    OlTerms (*hit)(const OlValue *value, int enemy, double power);
    // Ranks the powers. One that is worth nothing is not fired.
    OlTerms (*plan)(const OlValue *value, OlShotPlan plan);
    // The power beyond which a shot toward this enemy gains nothing.
    double (*most_power)(const OlValue *value, int enemy);
} OlOutlook;

extern const OlOutlook OL_MELEE_OUTLOOK, OL_DUEL_OUTLOOK, OL_TEAM_OUTLOOK;

struct OlValue {
    const OlTuning *tuning;
    const OlTracks *tracks;
    const OlHitLog *hits;
    const OlEnergyTracking *energies;
    const OlHitRates *rates;

    const OlOutlook *outlook; // these two are of the latest update
    OlPrices prices;
};

// Call for every tick, once all that it reads is up to date.
void ol_value_update(OlValue *value);

// What a hit scores on a bot with this energy, which has taken `earlier` from us in this round.
OlTerms ol_hit_score(double power, double energy, double earlier);

// For outlooks. The points to come if we had `own_energy`, and `enemy` lost `damage`.
typedef OlTerms OlPointsToCome(const OlValue *value, double own_energy, int enemy, double damage);

// What it is worth by those to gain energy, from `own_energy`, as `enemy` loses `damage`.
OlTerms ol_change_worth(OlPointsToCome *to_come, const OlValue *value, double own_energy,
                        double gain, int enemy, double damage);

// The outlook's answers, with what holds in any fight.
OlTerms ol_shot_worth(const OlValue *value, double power);
OlTerms ol_hit_worth(const OlValue *value, int enemy, double power);
OlTerms ol_plan_worth(const OlValue *value, OlShotPlan plan);
double ol_most_power(const OlValue *value, int enemy);

#endif
