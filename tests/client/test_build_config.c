// The build and the client read bot.json alike: a file plays the same by --config and from the
// directory that the build lays out, or both refuse it for the same cause.
#include "tests/client/bot_process.h"

#include <outlast/client.h>

#define REQUIRED "\"name\":\"A\",\"version\":\"1\",\"authors\":[\"B\"]"
#define LAY_OUT                                                                                    \
    "rm -rf root made; '" CMAKE_PROGRAM "' -DSETTINGS=/dev/null -DCONFIG=my.json -DTWINS=ON "      \
    "-DPROGRAM=\"$BUILD/tests/probe_bot\" -DREADER=probe_bot -DCHECKED_CONFIG=root/checked "       \
    "-DROOT=\"$PWD/root\" -DMANIFEST=\"$PWD/made\" -P \"$SOURCE/bot/cmake/OutlastLayOut.cmake\";"

// Leaves the handshake and the first intent in `said`.
static void play(const char *command, char *said, size_t size) {
    start(command);
    shake_hands();
    const int used = snprintf(said, size, "%.1000s", server.payload);
    peer_send(&server, game_start(1, 800, 0.1));
    expect("BotReady");
    peer_send(&server, tick(1, 1));
    expect("BotIntent");
    snprintf(said + used, size - used, "%.1000s", server.payload);
    stop_bot();
}

TEST(what_plays_plays_alike) {
    static const char *const CASES[][2] = {
        {"\xef\xbb\xbf// Zo\xc3\xab's \"bot\"\r\n{" REQUIRED
         ", /* \" */ \"gameTypes\":[\"melee\",],\r\n"
         "\"homepage\":\"http://a/*b*/,}\",} // \"end\"\r\n",
         "\"homepage\":\"http://a/*b*/,}\""},
        {"{\"name\":47,\"version\":1.10,\"authors\":\"B; \\\"b\\\", C\"}}",
         "\"name\":\"47\",\"version\":\"1.10\",\"authors\":[\"B; \\\"b\\\"\",\"C\"]"},
        {"{\"Name\":\" \xf0\x9f\x90\xa2 \",\"VERSION\":\"2\",\"authors\":[null,\" B \",\"\"]}",
         "\"name\":\"\xf0\x9f\x90\xa2\",\"version\":\"2\",\"authors\":[\"B\"]"},
        {"{" REQUIRED ",\"countryCodes\":[\"\",\"Denmark\",\"dk\",{}],\"description\":[1]}",
         "[\"B\"],\"countryCodes\":[\"dk\"]"},
        {"{" REQUIRED
         ",\"name\":\"C\",\"brain\":\"probe\",\"brain\":\"probe\",\"x\":{\"brain\":1}}",
         "\"name\":\"C\""},
        {"{" REQUIRED ",\"colors\":{\"gun\":\"#111\",\"gun\":\"#222\",\"body\":\"red\"},"
         "\"set\":{\"probe.speed\":1,\"probe.speed\":0.3}}",
         "\"gunColor\":\"#222\""},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        save_config(CASES[i][0]);
        char direct[2048], built[2048];
        play("exec probe_bot --seed 1 --config my.json", direct, sizeof direct);
        play(LAY_OUT "rm -r root/checked root/*-twins; python3 -m json.tool root/*/*.json "
                     ">/dev/null; cd root/*;"
                     "exec \"./${PWD##*/}\" --seed 1",
             built, sizeof built);
        assert_holds(direct, CASES[i][1]);
        assert_string_equal(built, direct);
    }
}

TEST(what_is_refused_is_refused_for_the_same_cause) {
    static const char *const CASES[][2] = {
        {"{\n\"name\":\"Zo\xeb\",\"version\":\"1\",\"authors\":[\"B\"]}", "line 2: not UTF-8"},
        {"{" REQUIRED ",\"description\":\"\xc3\xab\xed\xa0\x80\"}", "line 1: not UTF-8"},
        {"{" REQUIRED ",\"brain\":\"probe\",\"brain\":\"other\"}", "\"brain\" appears twice"},
        {"{" REQUIRED ",\"set\":{\"probe.speed\":1},\"set\":{}}", "\"set\" appears twice"},
        {"{" REQUIRED ",\"set\":{}}, \"homepage\":\"http://a\"}", "not valid JSON"},
        {"{" REQUIRED ",,}", "not valid JSON"},
        {"{'name':'A'}", "not valid JSON"},
        {"{" REQUIRED ",\"set\":{\"probe.speed\":9}}", "probe.speed cannot be"},
        {"[]", "expected a JSON object"},
        {"{\"name\":\" \",\"version\":\"1\",\"authors\":[\"B\"]}", "\"name\" is missing or blank"},
        {"{\"name\":\"A\",\"version\":\"1\",\"authors\":[\"\"]}",
         "\"authors\" is missing or blank"},
        {"{\"name\":\"A\",\"version\":\"123456789012345678901\",\"authors\":[\"B\"]}",
         "\"version\" is over the limit of 20"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        save_config(CASES[i][0]);
        assert_ends("exec probe_bot --config my.json", OL_EXIT_USAGE, CASES[i][1]);
        assert_ends(LAY_OUT, 1, CASES[i][1]);
    }
}

TEST(neither_a_secret_nor_a_fault_nor_a_variable_reaches_a_directory) {
    save_config("{" REQUIRED
                ",\"secret\":\"hunter2\",\"Secret\":\"hunter2\",\"course\":\"kept\", // hunter2\n"
                "\"colors\":{\"body\":\"purple\",\"gun\":\"#123\"}}");
    assert_ends("export BOT_NAME=Other;" LAY_OUT
                "! grep -rE 'hunter2|purple|Other' root --include=*.json --include=checked",
                0, "\"body\" is not a colour");
    assert_ends("tr -d ' \\n' <root/A/A.json", 0,
                "\"colors\":{\"gun\":\"#123\"},\"course\":\"kept\",\"name\":\"A\",\"ownTeams\":["
                "\"A-twins\"]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(neither_a_secret_nor_a_fault_nor_a_variable_reaches_a_directory),
        WITH_SERVER(what_plays_plays_alike),
        WITH_SERVER(what_is_refused_is_refused_for_the_same_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
