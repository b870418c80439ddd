// The fuzz targets on seeded input. They abort on a broken invariant; the counts here make sure
// that the input got far enough to put those invariants to the test.
#include "tests/fuzz/targets.h"
#include "tests/testing.h"

#include <outlast/random.h>
#include <stdio.h>
#include <string.h>

enum { MAX_BYTES = 32768 };

// Sums what the target returns for copies of a file, each with a few bytes changed.
static int mutate(const char *path, int copies, int (*target)(const uint8_t *, size_t)) {
    static uint8_t original[MAX_BYTES], copy[MAX_BYTES];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const int size = (int)fread(original, 1, sizeof original, file);
    fclose(file);
    static const char BYTES[] = "0123456789e-.\"\\{}[],:/* \n\xc3\xff";
    OlRandom random = {1};
    int sum = 0;
    for (int i = 0; i < copies; i++) {
        memcpy(copy, original, size);
        for (int edits = 1 + size / 1000; edits > 0; edits--) {
            const int at = ol_random_index(&random, size);
            copy[at] = BYTES[ol_random_index(&random, sizeof BYTES)];
        }
        sum += target(copy, size - i % 8);
    }
    return sum;
}

TEST(damaged_conversations_get_sound_replies) {
    assert_in_range(mutate("../protocol/data/official.txt", 150, fuzz_messages), 15, 3000);
    assert_in_range(mutate("../protocol/data/official-0.19.2.txt", 50, fuzz_messages), 5, 1000);
}

TEST(damaged_configs_are_accepted_or_explained) {
    assert_in_range(mutate("every-key.json", 4000, fuzz_config), 100, 3000);
}

TEST(every_brain_survives_absurd_games) {
    OlRandom random = {1};
    int intents = 0;
    for (int game = 0; game < 24; game++) {
        uint8_t bytes[1000] = {game}; // the first chooses the brain
        for (size_t i = 1; i < sizeof bytes; i++) {
            bytes[i] = ol_random_bits(&random);
        }
        intents += fuzz_games(bytes, sizeof bytes);
    }
    assert_in_range(intents, 500, 24000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_conversations_get_sound_replies),
        cmocka_unit_test(damaged_configs_are_accepted_or_explained),
        cmocka_unit_test(every_brain_survives_absurd_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
