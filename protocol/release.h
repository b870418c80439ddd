// What differs between the official server's releases, as far as a bot is concerned.
#ifndef OUTLAST_PROTOCOL_RELEASE_H
#define OUTLAST_PROTOCOL_RELEASE_H

#include <outlast/observation.h>

// A version as one number, which orders releases.
#define OL_RELEASE(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))

enum {
    OL_UNKNOWN_RELEASE = -1, // taken to be a build of the current source
    OL_KNOWN_BEHAVIOR = 1,   // the "behaviorVersion" that the rule book states
};

// From the first word of `version` that starts like "0.30" or "v1.1.0"; else OL_UNKNOWN_RELEASE.
int ol_release_number(const char *version);

// False for OL_UNKNOWN_RELEASE.
static inline bool ol_release_is_before(int release, int other) {
    return release != OL_UNKNOWN_RELEASE && release < other;
}

// False if we know that its protocol is not ours.
bool ol_release_is_compatible(int release);
#define OL_COMPATIBLE_RELEASES "0.17 to 1.x"

// Why the rule book may not match this server, or NULL. `behavior_version` is 0 if it gave none.
const char *ol_release_doubt(int release, int behavior_version);

// Turns the current release's rule book into this one's.
void ol_release_adjust_rules(int release, OlRules *rules);

// Seconds to wait before sending BotReady.
double ol_release_ready_delay(int release, int ready_timeout_us);

// Start from {0} in each game.
typedef struct OlTeamDeaths {
    int round;
    int count; // of teammates, in that round
} OlTeamDeaths;

// Before 0.26.1, "enemyCount" includes teammates and the bots that died on this turn. Takes those
// out of it. Call it for every tick of such a server, in order.
void ol_correct_enemy_count(OlObservation *seen, const OlGame *game, OlTeamDeaths *deaths);

#endif
