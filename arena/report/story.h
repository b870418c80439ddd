// What happened to each bot in one round, boiled down from the record to what a picture shows.
#ifndef OUTLAST_ARENA_STORY_H
#define OUTLAST_ARENA_STORY_H

#include "arena/stats/roster.h"

// A line through points, without those that add nothing to its shape.
typedef struct OlLine {
    OlVec *points;
    int count;
} OlLine;

typedef struct OlShot {
    int bullet_id;
    OlVec from, to; // `to` is the victim's centre, or the last place where the bullet was seen
    bool hit;
} OlShot;

typedef struct OlLife {
    OlLine path;
    OlLine energy; // x is the turn
    OlShot *shots;
    int shot_count, hit_count;
    int last_turn; // on which it was seen
    bool died;
    int hit_by, hit_turn; // the last bot, by index, that shot or rammed it, and when
} OlLife;

// Start from zero.
typedef struct OlStory {
    OlRoster roster;
    OlRules rules;
    int round, turns;
    OlLife lives[OL_MAX_BOTS]; // in the roster's order of bots
} OlStory;

void ol_story_add_turn(OlStory *story, const OlTurnRecord *turn);

// Frees the round, and leaves the roster and the rules for the next.
void ol_story_clear(OlStory *story);

#endif
