// bot.json, variables and flags, judged by the handshake that they lead to or the error.
#include "arena/controller/processes.h"
#include "strategy/brains/catalogue.h"
#include "tests/client/bot_process.h"

#include <outlast/client.h>

#define REQUIRED "\"name\":\"A\",\"version\":\"1\",\"authors\":[\"B\"]"

static void save(const char *text) {
    FILE *file = fopen(ol_scratch_path("my.json"), "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void refuses(const char *command, const char *message) {
    start(command);
    await_exit(OL_EXIT_USAGE);
    assert_holds(output(), message);
}

TEST(a_file_as_people_save_it) {
    save(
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
    save("{" REQUIRED ",\"platform\":\"file\",\"description\":\"file\",\"secret\":\"file\"}");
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
    save("{\"name\":\"Żółw\",\"version\":\"1\",\"authors\":[\"Doe, J.\",\"Roe\"]}");
    start("BOT_NAME='???w' BOT_AUTHORS='Doe, J., Roe' exec probe_bot --config my.json");
    shake_hands();
    assert_holds(server.payload, "\"Żółw\",\"version\":\"1\",\"authors\":[\"Doe, J.\",\"Roe\"]");
    stop_bot();
}

TEST(a_broken_file_gets_its_line_or_key_and_the_cause) {
    static const char *const CASES[][2] = {
        {"{\n\"name\":\"A\"\n\"version\":\"1\"}", "my.json, line 3: not valid JSON"},
        {"{\n// a note\n" REQUIRED "}", "line 2: not valid JSON; JSON has no comments"},
        {"{\n\"name\":\"C:\\dir\"}", "line 2: not valid JSON; a backslash"},
        {"{\n\n\"name\":\"Caf\xe9\"}", "my.json, line 3: not UTF-8"},
        {"", "expected a JSON object"},
        {"{\"version\":\"1\",\"authors\":[\"B\"]}", "my.json: \"name\" is missing"},
        {"{\"name\":\"A\",\"version\":1.0}", "\"version\" must be text in quotes"},
        {"{" REQUIRED ",\"name\":\"C\"}", "\"name\" appears twice"},
        {"{\"name\":\"0123456789012345678901234567890\"}", "over the limit of 30 characters"},
        {"{" REQUIRED ",\"brain\":\"none\"}", "no brain \"none\"; the brains are probe"},
        {"{" REQUIRED ",\"set\":{\"probe.speed\":9}}", "my.json: probe.speed cannot be \"9\""},
        {"{" REQUIRED ",\"colors\":{\"body\":\"red\"}}", "\"body\" is not a colour"},
        {"{" REQUIRED ",\"initialPosition\":\"left\"}", "\"initialPosition\" is not x, y"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        save(CASES[i][0]);
        refuses("exec probe_bot --config my.json", CASES[i][1]);
    }
    refuses("exec probe_bot --config absent.json", "cannot open absent.json");
    refuses("exec probe_bot --config /dev/zero", "over the limit of 65536 bytes");
}

TEST(bad_flags_are_named_and_secrets_are_not) {
    refuses("exec probe_bot --secrte=hunter2", "unknown option --secrte;");
    refuses("exec probe_bot --secret hunter 2", "argument 3 belongs to no option");
    refuses("exec probe_bot --seed", "--seed needs a value");
    refuses("exec probe_bot --seed -1", "--seed takes a whole number");
    refuses("exec probe_bot --wait soon", "--wait takes a number");
    refuses("exec probe_bot --set probe.sped=1", "--set: the brain probe has no parameter");
    refuses("exec probe_bot --server 127.0.0.1:$PORT", "--server must start with ws://");
    refuses("TEAM_ID=x exec probe_bot", "TEAM_ID is not a whole number");
}

TEST(help_and_version) {
    start("probe_bot --version; exec probe_bot --set probe.speed=3 --help");
    await_exit(OL_EXIT_OK);
    assert_holds(output(), "outlast 1.");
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
    save("{" REQUIRED "}");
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
        WITH_SERVER(bad_flags_are_named_and_secrets_are_not),
        WITH_SERVER(help_and_version),
        WITH_SERVER(each_brain_has_a_directory_that_works_anywhere),
        WITH_SERVER(boots_from_a_directory_named_bot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
