// A scripted server's messages. Each text lasts until the next call.
#ifndef OUTLAST_TESTS_CLIENT_SERVER_MESSAGES_H
#define OUTLAST_TESTS_CLIENT_SERVER_MESSAGES_H

const char *server_handshake(const char *version, int behavior_version);
const char *game_start(int my_id, int arena_side, double cooling_rate);
const char *team_game_start(void); // for bot 1, with the teammates 2 and 3
const char *tick_with_message(int turn, int sender, const char *text);
const char *tick(int round, int turn);
const char *crowded_tick(int turn, double energy, int scans);
const char *round_end(int round, int score);
const char *game_end(int score);

// Fails the test unless `text` holds `part`.
void assert_holds(const char *text, const char *part);

int occurrences(const char *text, const char *part);

#endif
