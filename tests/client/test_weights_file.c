// --weights: the file's reader, and the way to the brain and into a recording.
#include "arena/system/processes.h"
#include "bot/weights_file.h"
#include "tests/client/bot_process.h"

#include <outlast/client.h>
#include <string.h>

#define FEATURES "\"__metadata__\":{\"features\":\"probe-1\"}"
#define VECTOR "\"b\":{\"dtype\":\"F32\",\"shape\":[1],\"data_offsets\":[0,4]}"
#define MATRIX "\"w\":{\"dtype\":\"F32\",\"shape\":[2,1],\"data_offsets\":[4,12]}"
#define TENSOR(name, type, shape, offsets)                                                         \
    "\"" name "\":{\"dtype\":\"" type "\",\"shape\":" shape ",\"data_offsets\":" offsets "}"
#define ONE_TENSOR(type, shape, offsets) "{" FEATURES "," TENSOR("w", type, shape, offsets) "}"

static const char VALUES[] = "\0\0\xc0\x3f\0\0\0\xc0\0\0\x80\x3e"; // 1.5, -2 and 0.25

static const char *save(const char *name, const char *header, const char *values, size_t size) {
    const char *path = ol_scratch_path("%s", name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    const unsigned char length[8] = {strlen(header) % 256, strlen(header) / 256};
    fwrite(length, 1, sizeof length, file);
    fputs(header, file);
    fwrite(values, 1, size, file);
    fclose(file);
    return path;
}

static void checksum_of(const char *header, const char *values, char *checksum) {
    OlError error;
    OlWeights *weights = ol_weights_load(save("w", header, values, 12), NULL, &error);
    assert_non_null(weights);
    ol_weights_checksum(weights, checksum);
    ol_weights_free(weights);
}

TEST(tensors_are_read_with_their_shapes) {
    OlError error;
    OlWeights *weights = ol_weights_load(
        save("w", "{" MATRIX "," FEATURES "," VECTOR "}  ", VALUES, 12), NULL, &error);
    assert_non_null(weights);
    assert_string_equal(weights->features, "probe-1");
    assert_int_equal(weights->count, 2);
    const OlTensor matrix = weights->tensors[0], vector = weights->tensors[1];
    assert_string_equal(matrix.name, "w");
    assert_true(matrix.rows == 2 && matrix.columns == 1 && vector.rows == 1);
    assert_true(matrix.values[0] == -2 && matrix.values[1] == 0.25 && vector.values[0] == 1.5);
    ol_weights_free(weights);
}

TEST(the_checksum_follows_the_values_and_not_the_layout) {
    char first[OL_CHECKSUM_BYTES], second[OL_CHECKSUM_BYTES];
    checksum_of("{" FEATURES "," VECTOR "," MATRIX "}", VALUES, first);
    checksum_of("{" MATRIX ", " VECTOR "," FEATURES "}", VALUES, second);
    assert_string_equal(first, second);
    checksum_of("{" FEATURES "," VECTOR "," MATRIX "}", "\1\0\xc0\x3f\0\0\0\xc0\0\0\x80\x3e",
                second);
    assert_string_not_equal(first, second);
}

TEST(a_damaged_file_gets_its_cause) {
    static const char *const CASES[][2] = {
        {"", "not a safetensors file"},
        {"{" FEATURES, "not a safetensors file"},
        {"{" VECTOR "," MATRIX "}", "does not name the \"features\""},
        {"{" FEATURES "," VECTOR "}", "take 4 bytes, but 12 follow"},
        {"{" FEATURES ",\"w\":7}", "tensor w: \"dtype\" is missing"},
        {ONE_TENSOR("F16", "[6]", "[0,12]"), "is not F32"},
        {ONE_TENSOR("F32", "[1,1,3]", "[0,12]"), "a vector or a matrix"},
        {ONE_TENSOR("F32", "[65536,65536]", "[0,0]"), "does not fit the shape"},
        {ONE_TENSOR("F32", "[-3]", "[12,0]"), "\"shape\" is -3"},
        {ONE_TENSOR("F32", "[4]", "[0,16]"), "cut off"},
        {"{" FEATURES "," VECTOR "," TENSOR("w", "F32", "[2]", "[0,8]") "}", "b and w overlap"},
        {"{" FEATURES "," VECTOR "," TENSOR("b", "F32", "[2]", "[4,12]") "}",
         "two tensors named b"},
    };
    OlError error;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_null(ol_weights_load(save("w", CASES[i][0], VALUES, 12), NULL, &error));
        assert_holds(error.text, CASES[i][1]);
    }
    assert_null(
        ol_weights_load(save("w", "{" FEATURES "," VECTOR "}", "\0\0\xc0\x7f", 4), NULL, &error));
    assert_holds(error.text, "not a finite number");
    assert_null(ol_weights_load("/dev/zero", NULL, &error));
    assert_holds(error.text, "over the limit");
}

TEST(a_hole_of_zeroes_is_refused_wherever_it_lies) {
    static const char HEADER[] = ONE_TENSOR("F32", "[1024]", "[0,4096]");
    char values[4096];
    OlError error;
    for (int start = 0; start <= 3072; start += 1536) {
        memset(values, 1, sizeof values);
        memset(values + start, 0, 512); // an untrained bias
        OlWeights *weights =
            ol_weights_load(save("w", HEADER, values, sizeof values), NULL, &error);
        assert_non_null(weights);
        ol_weights_free(weights);
        memset(values + start, 0, 1024);
        assert_null(ol_weights_load(save("w", HEADER, values, sizeof values), NULL, &error));
        assert_holds(error.text, "in a row are zero");
    }
}

TEST(a_brain_refuses_weights_that_are_not_for_it) {
    save("w", "{" FEATURES "," VECTOR "}", VALUES, 4);
    assert_ends("exec \"$BUILD/outlast\" --weights w", OL_EXIT_USAGE, "probe-1");
    assert_ends("exec \"$BUILD/outlast\" --brain gruwel --weights w", OL_EXIT_USAGE,
                "takes no weights");
}

TEST(the_brain_plays_with_them_and_a_replay_with_others_is_told) {
    save("mine", "{" FEATURES "," VECTOR "}", VALUES, 4);
    save("other", "{" FEATURES "," VECTOR "}", VALUES + 4, 4);
    start("rm -f game.txt; exec probe_bot --weights mine --record game.txt");
    enter_game();
    assert_holds(server.payload, "weight=1.5");
    stop_bot();
    assert_ends("cp mine copy; exec probe_bot --replay game.txt --weights copy", OL_EXIT_OK,
                "all as");
    assert_int_equal(occurrences(output(), "warning"), 0);
    assert_ends("exec probe_bot --replay game.txt --weights other", OL_EXIT_FAILURE,
                "was played with other weights: mine (");
    assert_ends("exec probe_bot --replay game.txt", OL_EXIT_FAILURE, "other weights: mine (");
}

TEST(the_built_in_weights_are_named_like_their_file) {
    start("rm -f game.txt; exec \"$BUILD/outlast\" --record game.txt");
    enter_game();
    stop_bot();
    assert_ends("exec \"$BUILD/outlast\" --replay game.txt "
                "--weights \"$SOURCE\"/strategy/flagship/weights/*.safetensors",
                OL_EXIT_OK, "all as recorded");
    assert_int_equal(occurrences(output(), "warning"), 0);
    assert_ends("sed '1s/\"checksum\":\"/&0/' game.txt >old.txt;"
                "exec \"$BUILD/outlast\" --replay old.txt",
                OL_EXIT_OK, "other weights: those built into its bot");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tensors_are_read_with_their_shapes),
        cmocka_unit_test(the_checksum_follows_the_values_and_not_the_layout),
        cmocka_unit_test(a_damaged_file_gets_its_cause),
        cmocka_unit_test(a_hole_of_zeroes_is_refused_wherever_it_lies),
        WITH_SERVER(a_brain_refuses_weights_that_are_not_for_it),
        WITH_SERVER(the_brain_plays_with_them_and_a_replay_with_others_is_told),
        WITH_SERVER(the_built_in_weights_are_named_like_their_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
