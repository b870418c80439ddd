// The practice server carries all the team messages that release 1.4.0 allows, and says why it
// refuses any other.
#include "tests/arena/fixture.h"

#include <stdlib.h>
#include <string.h>

#define TEAM ",\"teamId\":5,\"teamName\":\"Team\",\"teamVersion\":\"1\""
#define BATCHES ",\"teamMessageBatchVersion\":1"

enum { SENDER, NEW_TEAMMATE, OLD_TEAMMATE, ENEMY, BOT_COUNT };

static Fixture *start_teams(TestClient *bots[BOT_COUNT]) {
    Fixture *fixture = start_server(NULL, NULL);
    bots[SENDER] = join_bot(fixture, "a", TEAM BATCHES);
    bots[NEW_TEAMMATE] = join_bot(fixture, "b", TEAM BATCHES);
    bots[OLD_TEAMMATE] = join_bot(fixture, "c", TEAM);
    bots[ENEMY] = join_bot(fixture, "d", "");
    start(fixture, bots, BOT_COUNT);
    for (int i = 0; i < BOT_COUNT; i++) {
        hear_until(bots[i], "TickEventForBot");
    }
    hear_until(fixture->controller, "TickEventForObserver");
    return fixture;
}

static cJSON *message(const char *type, const char *text, const TestClient *receiver) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "messageType", type);
    cJSON_AddStringToObject(json, "message", text);
    if (receiver) {
        cJSON_AddNumberToObject(json, "receiverId", receiver->id);
    }
    return json;
}

static cJSON *copies(int count, cJSON *item) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(list, cJSON_Duplicate(item, true));
    }
    cJSON_Delete(item);
    return list;
}

static cJSON *long_message(size_t bytes) {
    char *text = memset(calloc(bytes + 1, 1), '1', bytes);
    cJSON *json = message("Note", text, NULL);
    free(text);
    return json;
}

static cJSON *batch(int count, const char *payload, const TestClient *receiver) {
    cJSON *envelope = cJSON_CreateObject();
    cJSON_AddItemToObject(envelope, "messages", copies(count, message("Note", payload, NULL)));
    char *text = ol_json_finish(envelope);
    cJSON *json = message("team-message-batch-v1", text, receiver);
    free(text);
    return json;
}

// Plays a turn, and returns how many messages the new teammate got. An empty intent follows the one
// with the list, so that the turn ends whether or not that is taken.
static int send_list(Fixture *fixture, TestClient *bots[BOT_COUNT], cJSON *list,
                     const char *refusal) {
    char *text = ol_json_finish(list);
    say(bots[SENDER], "{\"type\":\"BotIntent\",\"targetSpeed\":1,\"teamMessages\":%s}", text);
    free(text);
    for (int i = refusal ? SENDER : SENDER + 1; i < BOT_COUNT; i++) {
        say(bots[i], "{\"type\":\"BotIntent\"}");
    }
    const cJSON *tick = hear_until(fixture->controller, "TickEventForObserver");
    const cJSON *rejected = cJSON_GetArrayItem(ol_json_field(tick, "rejectedIntents"), 0);
    if (refusal) {
        assert_int_equal(number_in(rejected, "botId"), bots[SENDER]->id);
        assert_non_null(strstr(text_in(rejected, "reason"), refusal));
        assert_true(number_in(state_of(tick, bots[SENDER]), "speed") == 0);
        assert_logged(refusal);
    } else {
        assert_null(rejected);
    }
    hear_until(bots[ENEMY], "TickEventForBot");
    assert_null(strstr(bots[ENEMY]->text, "TeamMessageEvent"));
    const cJSON *events =
        ol_json_field(hear_until(bots[NEW_TEAMMATE], "TickEventForBot"), "events");
    int count = 0;
    for (const cJSON *event = events->child; event; event = event->next) {
        count += is_type(event, "TeamMessageEvent");
    }
    return count;
}

TEST(all_that_is_within_the_limits_arrives) {
    TestClient *bots[BOT_COUNT];
    Fixture *fixture = start_teams(bots);
    assert_int_equal(send_list(fixture, bots, copies(64, long_message(1)), NULL), 64);
    assert_int_equal(send_list(fixture, bots, copies(5, long_message(48 << 10)), NULL), 5);
    assert_int_equal(send_list(fixture, bots, copies(2, batch(64, "7", bots[NEW_TEAMMATE])), NULL),
                     2);
    stop_server(fixture);
}

TEST(an_invalid_message_voids_its_intent_and_the_cause_is_given) {
    TestClient *bots[BOT_COUNT];
    Fixture *fixture = start_teams(bots);
    const TestClient *teammate = bots[NEW_TEAMMATE];
    const struct {
        cJSON *list;
        const char *refusal;
    } cases[] = {
        {copies(65, long_message(1)), "more than 64"},
        {copies(1, long_message((48 << 10) + 1)), "48 KiB"},
        {copies(6, long_message(48 << 10)), "256 KiB"},
        {copies(3, batch(43, "7", teammate)), "more than 128"},
        {copies(1, batch(0, "7", teammate)), "empty or malformed"},
        {copies(1, message(" ", "7", NULL)), "\"messageType\""},
        {copies(1, batch(1, "null", teammate)), "empty or malformed"},
        {copies(1, batch(1, "7", NULL)), "teamMessageBatchVersion"},
        {copies(1, message("Note", "7", bots[ENEMY])), "not a teammate"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(send_list(fixture, bots, cases[i].list, cases[i].refusal), 0);
    }
    stop_server(fixture);
}

// Whether the bot is told that name for that id.
static bool knows(const TestClient *bot, const TestClient *other, const char *name) {
    const cJSON *names = ol_json_field(bot->message, "botNames");
    for (const cJSON *item = names->child; item; item = item->next) {
        if (number_in(item, "botId") == other->id) {
            return strcmp(text_in(item, "name"), name) == 0;
        }
    }
    return false;
}

TEST(a_bot_is_told_the_names_of_its_own_team_only) {
    Fixture *fixture = start_server(NULL, NULL);
    TestClient *bots[] = {join_bot(fixture, "a", TEAM ",\"teamMemberName\":\"team.Leader\""),
                          join_bot(fixture, "b", TEAM), join_bot(fixture, "b", "")};
    start(fixture, bots, 3);
    const bool first = bots[1]->id < bots[2]->id;
    assert_true(knows(bots[0], bots[0], "team.Leader 1"));
    assert_true(knows(bots[0], bots[1], first ? "b 1 (1)" : "b 1 (2)"));
    assert_int_equal(cJSON_GetArraySize(ol_json_field(bots[0]->message, "botNames")), 2);
    assert_int_equal(cJSON_GetArraySize(ol_json_field(bots[2]->message, "botNames")), 1);
    stop_server(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_within_the_limits_arrives),
        cmocka_unit_test(an_invalid_message_voids_its_intent_and_the_cause_is_given),
        cmocka_unit_test(a_bot_is_told_the_names_of_its_own_team_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
