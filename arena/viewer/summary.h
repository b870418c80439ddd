// What happened to each bot in one round: its path, its shots, its energy and its end.
// Bots are known here by their index in the roster.
#ifndef OUTLAST_ARENA_SUMMARY_H
#define OUTLAST_ARENA_SUMMARY_H

#include "arena/results/roster.h"

// A line through points, without those that add nothing to its shape.
typedef struct OlPolyline {
    OlVec *points;
    int count;
} OlPolyline;

typedef struct OlBulletPath {
    int bullet_id;
    double power;
    OlVec from, to; // `to` is the victim's centre, or the last place where the bullet was seen
    bool hit, hit_enemy;
    double distance;   // to the victim, or to the enemy that it missed by the smallest angle
    double least_miss; // the tangent of that angle
} OlBulletPath;

typedef struct OlHitsTaken {
    int hits;
    double damage, distance; // sums
} OlHitsTaken;

// Energy at the start, plus `gained`, less all the others, is the energy left.
typedef struct OlEnergyBudget {
    double gained; // by its own hits
    double fired, bullets, walls, collisions;
    double other; // the drain of inactivity, and penalties
} OlEnergyBudget;

typedef struct OlBotSummary {
    OlPolyline path;
    OlPolyline energy; // x is the turn
    OlEnergyBudget budget;
    OlBulletPath *shots;
    int shot_count, hit_count;      // on enemies
    OlHitsTaken taken[OL_MAX_BOTS]; // by shooter
    int wall_hits, skipped_turns;
    int last_turn; // on which it was seen
    bool died;
    int killer, kill_turn; // of the last blow that took the last of its energy
    double kill_distance;  // from where that shot was fired; 0 for a ram
} OlBotSummary;

// Start from zero.
typedef struct OlRoundSummary {
    OlRoster roster;
    char names[OL_MAX_BOTS][OL_LABEL_BYTES]; // a team's members have their own
    OlRules rules;
    int round, turns;
    OlBotSummary bots[OL_MAX_BOTS];
} OlRoundSummary;

void ol_summary_start_game(OlRoundSummary *summary, const OlGameRecord *game);
void ol_summary_add_turn(OlRoundSummary *summary, const OlTurnRecord *turn);

// Frees the round, and leaves the roster, the names and the rules for the next.
void ol_summary_clear(OlRoundSummary *summary);

enum { OL_NO_KILLER = -1, OL_SEVERAL_KILLERS = -2 };

// The bot that was paid for its death, or one of the above. Several are paid if a refund revived it
// between two blows, and classic Robocode's record does not tell which of two came first.
int ol_summary_killer(const OlBotSummary *bot);

#endif
