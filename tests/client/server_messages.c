#include "tests/client/server_messages.h"

#include "bot/error.h"
#include "tests/testing.h"

#include <string.h>

static char line[65536];

// With ' for ", to spare the eye.
OL_PRINTF(1) static const char *append(const char *format, ...) {
    char *end = line + strlen(line);
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(end, sizeof line - (size_t)(end - line), format, arguments);
    va_end(arguments);
    while ((end = strchr(end, '\''))) {
        *end = '"';
    }
    return line;
}

#define COMPOSE(...) (line[0] = '\0', append(__VA_ARGS__))

const char *server_handshake(const char *version, int behavior_version) {
    return COMPOSE("{'type':'ServerHandshake','sessionId':'s1','variant':'Tank Royale',"
                   "'version':'%s','behaviorVersion':%d,'gameTypes':['melee']}",
                   version, behavior_version);
}

const char *game_start(int my_id, int arena_side, double cooling_rate) {
    return COMPOSE("{'type':'GameStartedEventForBot','myId':%d,'gameSetup':{'arenaWidth':%d,"
                   "'arenaHeight':%d,'gunCoolingRate':%g,'maxInactivityTurns':450,"
                   "'numberOfRounds':3,'turnTimeout':30000}}",
                   my_id, arena_side, arena_side, cooling_rate);
}

const char *team_game_start(void) {
    game_start(1, 800, 0.1);
    line[strlen(line) - 1] = '\0';
    return append(",'teammateIds':[2,3]}");
}

static const char *any_tick(int round, int turn, double energy, int scans) {
    COMPOSE("{'type':'TickEventForBot','roundNumber':%d,'turnNumber':%d,'botState':{'energy':%g,"
            "'x':200,'y':200,'direction':0,'gunDirection':0,'radarDirection':0,'speed':0,"
            "'gunHeat':0,'enemyCount':%d},'bulletStates':[],'events':[",
            round, turn, energy, scans ? scans : 1);
    for (int i = 0; i < scans; i++) {
        append("%s{'type':'ScannedBotEvent','scannedBotId':%d,'energy':100,'x':%d,'y':%d,"
               "'direction':90,'speed':0}",
               i ? "," : "", 10 + i, 20 + i % 10 * 40, 20 + i / 10 * 40);
    }
    return append("]}");
}

const char *tick(int round, int turn) { return any_tick(round, turn, 100, 0); }

const char *crowded_tick(int turn, double energy, int scans) {
    return any_tick(1, turn, energy, scans);
}

const char *tick_with_message(int turn, int sender, const char *text) {
    tick(1, turn);
    line[strlen(line) - strlen("]}")] = '\0';
    return append("{'type':'TeamMessageEvent','senderId':%d,'message':'\\'%s\\''}]}", sender, text);
}

const char *round_end(int round, int score) {
    return COMPOSE("{'type':'RoundEndedEventForBot','roundNumber':%d,'turnNumber':9,"
                   "'results':{'totalScore':%d,'survival':50,'firstPlaces':1}}",
                   round, score);
}

const char *game_end(int score) {
    return COMPOSE("{'type':'GameEndedEventForBot','numberOfRounds':3,"
                   "'results':{'totalScore':%d,'firstPlaces':1}}",
                   score);
}

void assert_holds(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        fail_msg("expected \"%s\" in: %s", part, text ? text : "(nothing)");
    }
}

int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}
