#include "protocol/release.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PART = 999,                             // of a version's three numbers
    FIRST_WITH_SESSIONS = OL_RELEASE(0, 17, 0), // earlier handshakes have another form
    FIRST_COMPARED = OL_RELEASE(0, 19, 2),      // the rules of earlier ones were not read
    NEXT_MAJOR = OL_RELEASE(2, 0, 0),
};

static const double READY_DELAY = 0.1;          // seconds
static const double READY_TIMEOUT_SHARE = 0.25; // the most of its timeout that the delay may take

// Reads the digits at `text` and moves past them and a dot. -1 if there are none.
static int read_part(const char **text) {
    if (!isdigit((unsigned char)**text)) {
        return -1;
    }
    char *end = NULL;
    const long part = strtol(*text, &end, 10);
    *text = end + (*end == '.');
    return part < MAX_PART ? (int)part : MAX_PART;
}

// 0.24.2 puts the program's name before the number.
int ol_release_number(const char *version) {
    while (*version) {
        version += *version == 'v';
        const int major = read_part(&version);
        const int minor = read_part(&version);
        const int patch = read_part(&version);
        if (minor >= 0) {
            return OL_RELEASE(major, minor, patch < 0 ? 0 : patch);
        }
        version += strcspn(version, " ");
        version += strspn(version, " ");
    }
    return OL_UNKNOWN_RELEASE;
}

bool ol_release_is_compatible(int release) {
    return !ol_release_is_before(release, FIRST_WITH_SESSIONS) && release < NEXT_MAJOR;
}

const char *ol_release_doubt(int release, int behavior_version) {
    if (release == OL_UNKNOWN_RELEASE) {
        return "the server's version is no number";
    }
    if (release < FIRST_COMPARED) {
        return "the server is older than 0.19.2";
    }
    const bool predates_field = behavior_version == 0 && release < OL_RELEASE(1, 1, 0);
    return predates_field || behavior_version == OL_KNOWN_BEHAVIOR
               ? NULL
               : "the server's behaviorVersion is unknown";
}

void ol_release_adjust_rules(int release, OlRules *rules) {
    rules->survival_per_death = ol_release_is_before(release, OL_RELEASE(0, 21, 0));
    if (ol_release_is_before(release, OL_RELEASE(0, 23, 0))) {
        rules->instant_stop = rules->halving_reverse = false;
        rules->brakes_through_zero = true;
    } else if (ol_release_is_before(release, OL_RELEASE(0, 24, 4))) {
        rules->instant_stop = false;
        rules->halving_stop = true;
        rules->halving_ends_at_zero = release > OL_RELEASE(0, 23, 0);
    }
}

// These servers start a game only if the last BotReady stops a timer, which they set after they
// have announced it. If every bot answers sooner, the game starts late with no enemy counts, or is
// cut off later.
double ol_release_ready_delay(int release, int ready_timeout_us) {
    return ol_release_is_before(release, OL_RELEASE(0, 30, 2))
               ? ol_min(READY_DELAY, READY_TIMEOUT_SHARE * ready_timeout_us / 1e6)
               : 0;
}

static bool is_teammate(const OlGame *game, int id) {
    for (int i = 0; i < game->teammate_count; i++) {
        if (game->teammate_ids[i] == id) {
            return true;
        }
    }
    return false;
}

void ol_correct_enemy_count(OlObservation *seen, const OlGame *game, OlTeamDeaths *deaths) {
    assert(game->teammate_count <= OL_MAX_BOTS);
    if (deaths->round != seen->round) {
        *deaths = (OlTeamDeaths){.round = seen->round};
    }
    int count = seen->enemy_count;
    for (int i = 0; i < seen->event_count; i++) {
        const OlEvent *event = &seen->events[i];
        if (event->type == OL_EVENT_BOT_DEATH && event->victim != game->my_id) {
            count--;
            deaths->count +=
                deaths->count < game->teammate_count && is_teammate(game, event->victim);
        }
    }
    count -= game->teammate_count - deaths->count;
    seen->enemy_count = count > 0 ? count : 0;
}
