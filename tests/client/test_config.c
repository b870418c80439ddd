// bot.json, variables and flags, judged by the handshake that they lead to or the error.
#include "strategy/brains/catalogue.h"
#include "tests/client/bot_process.h"

#include <outlast/client.h>
#include <signal.h>

#define REQUIRED "\"name\":\"A\",\"version\":\"1\",\"authors\":[\"B\"]"

static void refuses(const char *command, const char *message) {
    assert_ends(command, OL_EXIT_USAGE, message);
}

TEST(a_file_as_people_save_it) {
    save_config(
        "\xef\xbb\xbf{\r\n \"name\": \"Żółw \\\"二\\\" \\\\\",\r\n \"version\": \"1\",\r\n"
        " \"authors\": [\"\\u00c5sa\", \"\"], \"homepage\": \"\", \"countryCodes\": \"\",\r\n"
        " \"description\": null, \"brain\": \" \", \"colors\": {\"gun\": \"#F80\", \"scan\": \"\"},"
        " \"license\": {}, \"set\": {\"probe.speed\": 2.5}\r\n}\r\n\r\n");
    start("exec probe_bot --config my.json");
    shake_hands();
    assert_holds(server.payload, "\"name\":\"Żółw \\\"二\\\" \\\\\",\"version\":\"1\","
                                 "\"authors\":[\"Åsa\"],\"countryCodes\":[],");
    peer_send(&server, game_start(1, 800, 0.1));
    expect("BotReady");
    peer_send(&server, tick(1, 1));
    expect("\"targetSpeed\":2.5,");
    assert_holds(server.payload, "\"gunColor\":\"#F80\"");
    stop_bot();
}

TEST(flags_beat_variables_which_beat_the_file) {
    save_config("{" REQUIRED
                ",\"platform\":\"file\",\"description\":\"file\",\"secret\":\"file\"}");
    start("export BOT_NAME=variable BOT_PLATFORM=variable BOT_DESCRIPTION= SERVER_URL=nonsense "
          "BOT_GAME_TYPES='melee, 1v1' BOT_INITIAL_POS=,20 TEAM_ID=3 TEAM_NAME=T TEAM_VERSION=2 "
          "SERVER_SECRET=variable; exec probe_bot --config my.json --name=flag --server $URL");
    shake_hands();
    assert_holds(server.payload, "\"name\":\"flag\"");
    assert_holds(server.payload, "\"description\":\"file\"");
    assert_holds(server.payload, "\"gameTypes\":[\"melee\",\"1v1\"],\"platform\":\"variable\","
                                 "\"initialPosition\":{\"y\":20},\"teamId\":3,\"teamName\":\"T\","
                                 "\"teamVersion\":\"2\"");
    assert_holds(server.payload, "\"secret\":\"variable\"");
    stop_bot();
}

TEST(the_booters_lossy_copy_yields_to_the_file) {
    save_config("{\"name\":\"Żółw\",\"version\":\"1\",\"authors\":[\"Doe, J.\",\"Roe\"]}");
    start("BOT_NAME='???w' BOT_AUTHORS='Doe, J., Roe' exec probe_bot --config my.json");
    shake_hands();
    assert_holds(server.payload, "\"Żółw\",\"version\":\"1\",\"authors\":[\"Doe, J.\",\"Roe\"]");
    stop_bot();
}

TEST(a_broken_file_gets_its_line_or_key_and_the_cause) {
    static const char *const CASES[][2] = {
        {"{\n\"name\":\"A\"\n\"version\":\"1\"}", "my.json, line 3: not valid JSON"},
        {"{\n# a note\n" REQUIRED "}", "line 2: not valid JSON; a comment starts with //"},
        {"{\n\"name\":\"C:\\dir\"}", "line 2: not valid JSON; a backslash"},
        {"{\n\n\"name\":\"Caf\xe9\"}", "my.json, line 3: not UTF-8"},
        {"", "expected a JSON object"},
        {"{\"version\":\"1\",\"authors\":[\"B\"]}", "my.json: \"name\" is missing"},
        {"{\"name\":\"A\",\"version\":[1]}", "\"version\" must hold text in quotes"},
        {"{\"name\":\"0123456789012345678901234567890\"}", "over the limit of 30 characters"},
        {"{" REQUIRED ",\"brain\":\"none\"}", "no brain \"none\"; the brains are probe"},
        {"{" REQUIRED ",\"set\":{\"probe.speed\":9}}", "my.json: probe.speed cannot be \"9\""},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        save_config(CASES[i][0]);
        refuses("exec probe_bot --config my.json", CASES[i][1]);
    }
    refuses("exec probe_bot --config absent.json", "cannot open absent.json");
    refuses("exec probe_bot --config /dev/zero", "over the limit of 65536 bytes");
}

TEST(a_fault_in_what_is_only_for_show_is_a_warning) {
    save_config("{" REQUIRED
                ",\"countryCodes\":[\"\",\"Denmark\",\"dk\"],\"initialPosition\":\"left\","
                "\"platform\":\"żżżżżżżżżżżżżżżżżżżżżżżżżżżżżżx\",\"colors\":{\"body\":\"red\"}}");
    start("BOT_GAME_TYPES=a,b,c,d,e,f,g,h,i,j,k exec probe_bot --config my.json");
    shake_hands();
    assert_holds(server.payload, "\"countryCodes\":[\"dk\"]");
    assert_holds(server.payload,
                 "\"j\"],\"platform\":\"żżżżżżżżżżżżżżżżżżżżżżżżżżżżżż\",\"isDroid\"");
    stop_bot();
    assert_holds(output(), "warning: my.json: \"countryCodes\" has \"Denmark\", which is not");
    assert_int_equal(occurrences(output(), "warning"), 5);
}

TEST(the_file_of_release_1_0_0_is_read_whole) {
    start("exec probe_bot --config \"$SOURCE/tests/client/data/bot-1.0.0.json\"");
    shake_hands();
    assert_holds(server.payload, "\"name\":\"Outlast\",\"version\":\"1.0.0\"");
    assert_holds(server.payload, "\"custom\"],\"platform\":\"native\",\"programmingLang\":\"C11\"");
    stop_bot();
    assert_int_equal(occurrences(output(), "warning"), 0);
}

TEST(a_team_by_name_keeps_clear_of_the_booters_numbers) {
    start("TEAM_ID=1 exec probe_bot --team a");
    shake_hands();
    // The FNV-1a hash of "a" is 0xaf63dc4c8601ec8c.
    assert_holds(server.payload, "\"teamId\":755480996,\"teamName\":\"a\"");
    stop_bot();
    start("exec probe_bot --team-id 1");
    shake_hands();
    assert_holds(server.payload, "\"teamId\":1,");
    stop_bot();
    assert_holds(output(), "--team NAME avoids that");
    refuses("exec probe_bot --team a --team-id 5000", "cannot be used together");
}

TEST(a_full_standard_output_is_a_failure) {
    assert_ends("exec probe_bot --help >/dev/full", OL_EXIT_FAILURE, "standard output");
    start("exec probe_bot >/dev/full");
    enter_game();
    kill(bot, SIGTERM);
    await_exit(OL_EXIT_FAILURE);
}

TEST(bad_flags_are_named_and_secrets_are_not) {
    refuses("exec probe_bot --secrte=hunter2", "unknown option --secrte;");
    refuses("exec probe_bot --secret hunter 2", "argument 3 belongs to no option");
    refuses("exec probe_bot --seed", "--seed needs a value");
    refuses("exec probe_bot --seed -1", "--seed takes a whole number");
    refuses("exec probe_bot --wait soon", "--wait takes a number");
    refuses("exec probe_bot --set probe.sped=1", "--set: the brain probe has no parameter");
    refuses("exec probe_bot --server 127.0.0.1:$PORT", "--server must start with ws://");
    refuses("exec probe_bot --set probe.speed", "--set: \"probe.speed\" is not of the form");
    refuses("exec probe_bot --initial-position left", "--initial-position is not x, y");
    refuses("TEAM_ID=x exec probe_bot", "TEAM_ID is not a whole number");
}

TEST(help_and_version) {
    start("probe_bot --version; exec probe_bot --set probe.speed=3 --help");
    await_exit(OL_EXIT_OK);
    assert_holds(output(), "outlast 1.");
    assert_holds(output(), "Usage: probe_bot [");
    assert_holds(output(), "probe.speed=3  (0 to 8)\n      how fast");
}

TEST(each_brain_has_a_directory_that_works_anywhere) {
    for (const OlBrainType *const *brain = OL_BRAINS; *brain; brain++) {
        char command[512];
        // The team's directory tells the bot's name, whatever bot.json says today.
        snprintf(command, sizeof command,
                 "name=$(basename \"$BUILD\"/bots/*-twins -twins)%s%s; mkdir -p 'a b';"
                 "cp -r \"$BUILD/bots/$name\" 'a b'; exec \"a b/$name/$name\"",
                 brain == OL_BRAINS ? "" : "-", brain == OL_BRAINS ? "" : (*brain)->name);
        start(command);
        enter_game();
        stop_bot();
        snprintf(command, sizeof command, "brain %s,", (*brain)->name);
        assert_holds(output(), command);
    }
}

TEST(boots_from_a_directory_named_bot) {
    save_config("{" REQUIRED "}");
    start("mkdir bot; cp \"$BUILD/tests/probe_bot\" bot/bot; cp my.json bot/bot.json; cd bot;"
          "BOT_BOOTED=true exec ./bot");
    shake_hands();
    assert_holds(server.payload, "\"name\":\"A\"");
    stop_bot();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(a_file_as_people_save_it),
        WITH_SERVER(flags_beat_variables_which_beat_the_file),
        WITH_SERVER(the_booters_lossy_copy_yields_to_the_file),
        WITH_SERVER(a_broken_file_gets_its_line_or_key_and_the_cause),
        WITH_SERVER(a_fault_in_what_is_only_for_show_is_a_warning),
        WITH_SERVER(the_file_of_release_1_0_0_is_read_whole),
        WITH_SERVER(a_team_by_name_keeps_clear_of_the_booters_numbers),
        WITH_SERVER(a_full_standard_output_is_a_failure),
        WITH_SERVER(bad_flags_are_named_and_secrets_are_not),
        WITH_SERVER(help_and_version),
        WITH_SERVER(each_brain_has_a_directory_that_works_anywhere),
        WITH_SERVER(boots_from_a_directory_named_bot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
