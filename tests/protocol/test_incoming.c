// data/official.txt holds messages as the official server 1.1.0 sent them, the first of each kind.
#include "protocol/incoming.h"
#include "tests/testing.h"

#include <stdio.h>
#include <string.h>

enum { MY_ID = 2, LINE_BYTES = 4096 };

static OlIncoming message;
static const OlObservation *const seen = &message.tick.observation;
static OlJsonReader reader;

// The first captured message that holds `marker`.
static const char *captured(const char *marker) {
    static char line[LINE_BYTES];
    FILE *file = fopen("data/official.txt", "r");
    assert_non_null(file);
    bool found = false;
    while (!found && fgets(line, sizeof line, file)) {
        found = strstr(line, marker);
    }
    fclose(file);
    assert_true(found);
    return line + 1;
}

static bool decode(const char *text) {
    reader = (OlJsonReader){0};
    return ol_decode_incoming(&reader, text, strlen(text), MY_ID, &message);
}

static bool decode_edited(const char *marker, const char *old, const char *new) {
    const char *text = captured(marker);
    const char *at = strstr(text, old);
    assert_non_null(at);
    char edited[2 * LINE_BYTES];
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    return decode(edited);
}

static OlEvent only_event(const char *name, OlEventType type) {
    assert_true(decode(captured(name)));
    assert_int_equal(seen->event_count, 1);
    assert_int_equal(seen->events[0].type, type);
    return seen->events[0];
}

TEST(reads_the_handshake_and_the_game) {
    assert_true(decode(captured("ServerHandshake")));
    assert_int_equal(message.type, OL_INCOMING_HANDSHAKE);
    assert_string_equal(message.handshake.session_id, "Y+dKS0DeQhGl/md8SjQ+yw");
    assert_int_equal(message.handshake.release, OL_RELEASE(1, 1, 0));
    assert_int_equal(message.handshake.behavior_version, OL_KNOWN_BEHAVIOR);

    assert_true(decode(captured("GameStartedEventForBot")));
    const OlGame *game = &message.game;
    assert_true(game->my_id == MY_ID && game->teammate_count == 1 && game->teammate_ids[0] == 1);
    assert_true(game->rounds == 4 && game->turn_timeout_us == 30000);
    assert_true(game->rules.width == 400 && game->rules.cooling_rate == 0.1);
    assert_true(game->rules.inactivity_turns == 450 && game->rules.instant_stop);
}

TEST(reads_a_tick_in_radians) {
    assert_true(decode(captured("ScannedBotEvent")));
    assert_true(seen->round == 1 && seen->turn == 4 && seen->enemy_count == 4 && !seen->drawing);
    assert_true(seen->self.body.position.x == 365.33475503170405 && seen->self.body.speed == -3);
    assert_near(seen->self.body.heading, (315.9043050667922 - 360) * OL_DEGREE, 1e-12);
    assert_near(seen->self.gun_heading, (335.9043050667922 - 360) * OL_DEGREE, 1e-12);
    assert_near(seen->self.radar_heading, 110.90430506679216 * OL_DEGREE, 1e-12);
    assert_true(seen->self.gun_heat == 2.5999999999999996);
    assert_true(seen->scan_count == 1 && seen->scans[0].id == 5 && seen->scans[0].energy == 100);
    assert_true(seen->scans[0].body.position.y == 366.9995287243355);
    assert_true(seen->message_count == 1 && seen->messages[0].peer == 1);
    assert_memory_equal(seen->messages[0].text, "outlast1 1 3", 12);

    assert_true(decode(captured("\"isDebuggingEnabled\":true")));
    assert_true(seen->drawing);
}

TEST(reads_every_event) {
    OlEvent event = only_event("BulletFiredEvent", OL_EVENT_BULLET_FIRED);
    assert_true(event.bullet.id == 10 && event.bullet.owner == MY_ID && event.bullet.power == 3);
    assert_true(seen->bullet_count == 1 && seen->bullets[0].position.x == 366.4804834294644);
    event = only_event("BulletHitBotEvent", OL_EVENT_BULLET_HIT_BOT);
    assert_true(event.victim == MY_ID && event.bullet.owner == 4);
    assert_true(event.damage == 10.513550312213876 && event.energy == 88.28644968778613);
    event = only_event("BulletHitBulletEvent", OL_EVENT_BULLET_HIT_BULLET);
    assert_true(event.bullet.id == 28 && event.other_bullet.id == 29);
    assert_int_equal(only_event("BulletHitWallEvent", OL_EVENT_BULLET_HIT_WALL).bullet.id, 22);
    assert_int_equal(only_event("BotHitWallEvent", OL_EVENT_BOT_HIT_WALL).victim, MY_ID);
    event = only_event("BotHitBotEvent", OL_EVENT_BOT_HIT_BOT);
    assert_true(event.bot == MY_ID && event.victim == 4 && event.rammed && event.energy == 99.4);
    assert_int_equal(only_event("WonRoundEvent", OL_EVENT_WON_ROUND).bot, MY_ID);

    // That server sends bots no deaths. Later ones do, with the same fields as this event.
    assert_true(decode_edited("BotHitWallEvent", "BotHitWallEvent", "BotDeathEvent"));
    assert_true(seen->events[0].type == OL_EVENT_BOT_DEATH && seen->events[0].victim == MY_ID);
}

TEST(unpacks_a_batch_of_team_messages) {
    assert_true(decode_edited(
        "BotHitWallEvent", "\"events\":[",
        "\"events\":[{\"type\":\"TeamMessageEvent\",\"senderId\":7,\"messageType\":\"team-message-"
        "batch-v1\",\"message\":"
        "\"{\\\"messages\\\":[{\\\"message\\\":\\\"[1]\\\"},3,{\\\"message\\\":\\\"2\\\"}]}\"},"));
    assert_true(seen->message_count >= 2 && seen->messages[1].peer == 7);
    assert_string_equal(seen->messages[0].text, "[1]");
    assert_string_equal(seen->messages[1].text, "2");
}

// The other files hold the first message of each kind from those releases.
TEST(reads_every_message_of_old_releases) {
    static const struct {
        const char *path;
        int release;
    } FILES[] = {{"data/official-0.19.2.txt", OL_RELEASE(0, 19, 2)},
                 {"data/official-0.30.0.txt", OL_RELEASE(0, 30, 0)}};
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        FILE *file = fopen(FILES[i].path, "r");
        assert_non_null(file);
        int kinds = 0;
        for (char line[LINE_BYTES]; fgets(line, sizeof line, file);) {
            assert_true(decode(line + 1));
            kinds |= 1 << message.type;
            if (message.type == OL_INCOMING_HANDSHAKE) {
                assert_int_equal(message.handshake.release, FILES[i].release);
            } else if (message.type == OL_INCOMING_TICK) {
                assert_in_range(seen->enemy_count, seen->turn == 1 ? 9 : 0, 9);
                assert_int_equal(message.tick.counts_all_bots, i == 0);
            }
        }
        fclose(file);
        assert_int_equal(kinds, (2 << OL_INCOMING_GAME_ENDED) - 1);
    }
}

TEST(reads_skips_and_results) {
    assert_true(decode(captured("SkippedTurnEvent")));
    assert_int_equal(message.type, OL_INCOMING_SKIPPED_TURN);
    assert_true(decode(captured("RoundEndedEventForBot")));
    assert_int_equal(message.type, OL_INCOMING_ROUND_ENDED);
    assert_true(message.results.turn == 293 && message.results.score == 297);
    assert_true(decode(captured("GameEndedEventForBot")));
    assert_int_equal(message.type, OL_INCOMING_GAME_ENDED);
    assert_true(message.results.round == 4 && message.results.first_places == 1);
}

TEST(ignores_what_it_does_not_know) {
    assert_true(decode("{\"type\":\"WeatherReport\",\"rain\":[1e999]}"));
    assert_int_equal(message.type, OL_INCOMING_OTHER);
    assert_true(decode_edited("GameStarted", "\"myId\"", "\"botNames\":{\"1\":\"A\"},\"myId\""));
    assert_true(decode_edited("BotHitWallEvent", "BotHitWallEvent", "BotFoundGoldEvent"));
    assert_true(seen->event_count == 0 && seen->scan_count == 1);
}

TEST(names_the_field_at_fault) {
    static const char *const EDITS[][3] = {
        {"\"energy\":100.0", "\"energy\":\"full\"", "\"energy\" is not a number"},
        {"\"energy\":100.0", "\"energy\":null", "\"energy\" is missing"},
        {"\"energy\":100.0", "\"energy\":1e999", "\"energy\" is inf"},
        {"\"energy\":100.0", "\"energy\":-1e300", "\"energy\" is -1e+300"},
        {"\"roundNumber\":1", "\"roundNumber\":1.5", "not a whole number"},
        {"\"scannedBotId\":5", "\"scannedBotId\":4294967296", "\"scannedBotId\" is 4294967296"},
        {"\"bulletStates\":[]", "\"bulletStates\":7", "\"bulletStates\" is not a list"},
        {"\"bulletStates\":[]", "\"bulletStates\":[7]", "\"bulletId\" is missing"},
        {"ForBot\"}", "ForBot\"} junk", "not JSON"},
    };
    for (size_t i = 0; i < sizeof EDITS / sizeof *EDITS; i++) {
        assert_false(decode_edited("ScannedBotEvent", EDITS[i][0], EDITS[i][1]));
        assert_non_null(strstr(reader.problem, EDITS[i][2]));
    }
    static char deep[100000];
    memset(deep, '[', sizeof deep - 1);
    assert_false(decode(deep));
    assert_false(decode(""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_handshake_and_the_game),
        cmocka_unit_test(reads_a_tick_in_radians),
        cmocka_unit_test(reads_every_event),
        cmocka_unit_test(unpacks_a_batch_of_team_messages),
        cmocka_unit_test(reads_every_message_of_old_releases),
        cmocka_unit_test(reads_skips_and_results),
        cmocka_unit_test(ignores_what_it_does_not_know),
        cmocka_unit_test(names_the_field_at_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
