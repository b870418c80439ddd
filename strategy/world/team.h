// Playing in a team: sharing what we see, and keeping our bullets off teammates.
#ifndef OUTLAST_WORLD_TEAM_H
#define OUTLAST_WORLD_TEAM_H

#include "strategy/world/world.h"

#include <outlast/command.h>

#define OL_MILLION 1e6
enum { OL_NEWS_TURNS = 8 }; // the longest silence of a teammate that tells of its bullets

// Team messages are a tag and whole numbers, which read alike in every locale.
static inline long long ol_millionths(double value) {
    return (long long)floor(value * OL_MILLION + 0.5);
}

// What follows the tag, if a teammate sent the message and it has that tag; else NULL.
const char *ol_teammates_text(const OlWorld *world, const OlTeamMessage *message, const char *tag);

// Advances `text` past `count` numbers. False if there are fewer.
bool ol_read_fields(const char **text, double *fields, int count);

static inline int ol_field_as_id(double field) {
    return field >= 0 && field <= INT32_MAX ? (int)field : OL_NOBODY;
}

bool ol_has_living_teammate(const OlWorld *world);

// Whether a contact is a teammate whose reports are coming in.
bool ol_reports(const OlWorld *world, const OlContact *contact);

// Whether it also tells of its bullets. Such a one dodges ours, and takes its share of the watch.
bool ol_is_partner(const OlWorld *world, const OlContact *contact);

// Tells the team our own state, this turn's scans and our target's id (or OL_NOBODY).
// Sends nothing without a living teammate.
void ol_team_report(const OlWorld *world, int target_id, OlCommand *command);

// Takes in a teammate's report, and ignores any other message. ol_world_observe calls it.
void ol_team_receive(OlWorld *world, const OlTeamMessage *message);

// Whether a teammate reports aiming at this enemy.
bool ol_is_team_target(const OlWorld *world, const OlContact *enemy);

// Whether a bullet fired now could meet a teammate, before its target or after missing it.
// A partner that has time to dodge is in no danger.
bool ol_shot_endangers_teammate(const OlWorld *world, OlVec muzzle, double heading, double power);

#endif
