// Games recorded on the official server 1.1.0 by `prove`, replayed on the practice server's code.
#include "tests/arena/proof/proof.h"
#include "tests/testing.h"

#include <glob.h>

TEST(every_message_agrees_in_every_situation) {
    glob_t files;
    Tally tally = {0};
    assert_int_equal(glob("data/*.jsonl.gz", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        cJSON *recording = load_recording(files.gl_pathv[i]);
        assert_true(replay_game(recording, &tally, stdout));
        cJSON_Delete(recording);
    }
    assert_int_equal(tally.games, files.gl_pathc);
    globfree(&files);
    assert_true(report_coverage(&tally, stdout));
}

// The first item of the list `key` in the last message of this type that has one.
static cJSON *last_item(const cJSON *recording, const char *type, const char *key) {
    cJSON *found = NULL;
    for (const cJSON *line = recording->child; line; line = line->next) {
        const cJSON *message = ol_json_field(line, "message");
        if (is_type(message, type) && ol_json_field(message, key)->child) {
            found = ol_json_field(message, key)->child;
        }
    }
    return found;
}

static void assert_noticed(const char *type, const char *list, const char *key, double change) {
    cJSON *recording = load_recording("data/duel.jsonl.gz");
    cJSON_GetObjectItem(last_item(recording, type, list), key)->valuedouble += change;
    assert_false(replay_game(recording, &(Tally){0}, NULL));
    cJSON_Delete(recording);
}

TEST(the_replay_notices_the_least_change) {
    assert_noticed("TickEventForObserver", "botStates", "x", 2e-9);
    assert_noticed("TickEventForObserver", "botStates", "gunDirection", 2e-9);
    assert_noticed("TickEventForBot", "events", "turnNumber", 1);
    assert_noticed("GameEndedEventForObserver", "results", "bulletKillBonus", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_agrees_in_every_situation),
        cmocka_unit_test(the_replay_notices_the_least_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
