#include "protocol/json.h"
#include "protocol/outgoing.h"
#include "protocol/release.h"
#include "protocol/text.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

static OlCommand command;
static const OlGame GAME = {.my_id = 1, .teammate_ids = {2}, .teammate_count = 1};
static const OlPaint PAINT = {{"#112233"}};
static char *sent;

#define assert_sent(text) assert_non_null(strstr(sent, text))
#define assert_not_sent(text) assert_null(strstr(sent, text))

static void send_text(char *text) {
    free(sent);
    sent = text;
}

static void send_command(const OlGame *game) {
    send_text(ol_encode_intent(game, &command, &PAINT, ""));
    ol_command_clear(&command);
}

TEST(the_handshake_carries_texts_as_typed) {
    OlIdentity identity = {.name = "Żółw \"7\" \\",
                           .version = "1",
                           .authors = {{"A, B"}, 1},
                           .initial_position = "50, , 90",
                           .team_id = OL_NOBODY};
    send_text(ol_encode_handshake(&identity, "id", OL_UNKNOWN_RELEASE));
    assert_sent("\"sessionId\":\"id\",\"name\":\"Żółw \\\"7\\\" \\\\\"");
    assert_sent("\"authors\":[\"A, B\"]");
    assert_sent("\"initialPosition\":{\"x\":50,\"direction\":90}");
    assert_not_sent("teamId");
    assert_sent("\"teamMessageBatchVersion\":1");
    assert_not_sent("secret");

    send_text(ol_encode_handshake(&identity, "id", OL_RELEASE(0, 22, 2)));
    assert_sent("\"initialPosition\":{\"x\":50,\"angle\":90}");

    identity.team_id = 0;
    identity.team_name = "Pair";
    identity.secret = "s3";
    send_text(ol_encode_handshake(&identity, "id", OL_UNKNOWN_RELEASE));
    assert_sent("\"teamId\":0,\"teamName\":\"Pair\"");
    assert_sent("\"secret\":\"s3\"");
}

TEST(an_intent_says_everything_in_degrees_to_the_last_bit) {
    command.target_speed = 0.1 + 0.2;
    command.body_turn = -OL_PI / 2;
    command.radar_turn = OL_PI;
    send_command(&GAME);
    assert_sent("\"targetSpeed\":0.30000000000000004,\"turnRate\":-90,\"gunTurnRate\":0,"
                "\"radarTurnRate\":180,\"firepower\":0,");
    assert_sent("\"fireAssist\":false");
    assert_sent("\"bodyColor\":\"#112233\"");
    assert_not_sent("debugGraphics");
    assert_not_sent("stdOut");
}

TEST(no_number_is_infinite) {
    command.target_speed = NAN;
    command.gun_turn = 1e308; // overflows in degrees
    ol_draw_disc(&command, (OlVec){NAN, 0}, 1, 0);
    ol_draw_circle(&command, (OlVec){0, 0}, INFINITY, 0);
    send_command(&GAME);
    assert_sent("\"targetSpeed\":0,\"turnRate\":0,\"gunTurnRate\":0,");
    assert_not_sent("<circle");
}

TEST(shapes_become_svg) {
    ol_draw_line(&command, (OlVec){1, 2}, (OlVec){3, 4}, 0xFF000080);
    ol_draw_circle(&command, (OlVec){5, 6}, 7, 0x00FF00FF);
    for (int i = 0; i < OL_MAX_SHAPES; i++) {
        ol_draw_disc(&command, (OlVec){-999999, -999999}, 999999, 0x0000FFFF);
    }
    send_command(&GAME);
    assert_sent("<line x1='1.0' y1='2.0' x2='3.0' y2='4.0' stroke='#ff0000' stroke-opacity='0.50'");
    assert_sent("<circle cx='5.0' cy='6.0' r='7.0' fill='none' stroke='#00ff00'");
    assert_sent("fill='#0000ff' fill-opacity='1.00'/></svg>");
}

TEST(texts_and_polygons_become_svg_under_their_legend) {
    ol_draw_part(&command, "A & B");
    ol_draw_text(&command, (OlVec){1, 2}, "</svg>\n\xff", 0xFF0000FF);
    ol_draw_part(&command, "Boxes");
    ol_draw_rectangle(&command, (OlVec){1, 2}, (OlVec){3, 4}, 0x00FF00FF);
    ol_fill_polygon(&command, (OlVec[]){{0, 0}, {5, 0}, {0, 5}}, 3, 0x0000FFFF);
    ol_draw_polygon(&command, (OlVec[]){{77, 0}, {NAN, 0}}, 2, 0);
    send_command(&GAME);
    assert_sent("'><g><title>A &amp; B</title><text x='1.0' y='2.0' ");
    assert_sent(">&lt;/svg&gt;?"
                "?</text></g><g><title>Boxes</title><polygon points='1.0,2.0 3.0,2.0 3.0,4.0 "
                "1.0,4.0' fill='none' stroke='#00ff00'");
    assert_sent(
        "<polygon points='0.0,0.0 5.0,0.0 0.0,5.0' fill='#0000ff' fill-opacity='1.00'/></g></svg>");
}

TEST(the_longest_drawing_fits) {
    const OlVec far = {-999999.99, -999999.99};
    for (int i = 0; i < OL_MAX_SHAPES; i++) {
        ol_draw_rectangle(&command, far, far, 0);
        ol_draw_text(&command, far, "&&&&&&&&&&&&&&&&&&&&&&&&", 0);
    }
    assert_int_equal(command.corner_count, OL_MAX_CORNERS);
    send_command(&GAME);
    assert_sent("/></svg>");
}

TEST(a_brains_colour_overrides_the_files) {
    command.colours[OL_BODY_COLOUR] = 0xAB0001FF;
    command.colours[OL_GUN_COLOUR] = 0x000000FF;
    send_command(&GAME);
    assert_sent("\"bodyColor\":\"#AB0001\",\"gunColor\":\"#000000\"}");
}

TEST(only_deliverable_team_messages_are_sent) {
    ol_command_send(&command, OL_NOBODY, "all");
    ol_command_send(&command, 2, "mate");
    ol_command_send(&command, 3, "enemy");
    ol_command_send(&command, 2, "broken \xff");
    ol_command_log(&command, "cut \xc5");
    send_command(&GAME);
    assert_sent("[{\"message\":\"\\\"all\\\"\",\"messageType\":\"java.lang.String\"},");
    assert_sent("\\\"mate\\\"\",\"messageType\":\"java.lang.String\",\"receiverId\":2}]");
    assert_true(ol_is_utf8(sent));

    ol_command_send(&command, OL_NOBODY, "all");
    send_command(&(OlGame){0});
    assert_not_sent("teamMessages");
}

TEST(utf8_is_checked_strictly) {
    assert_int_equal(ol_count_characters("aé二😀"), 4);
    const char *const broken[] = {"\x80", "\xc0\xaf", "\xe4\xba", "\xed\xa0\x80",
                                  "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        assert_false(ol_is_utf8(broken[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_handshake_carries_texts_as_typed),
        cmocka_unit_test(an_intent_says_everything_in_degrees_to_the_last_bit),
        cmocka_unit_test(no_number_is_infinite),
        cmocka_unit_test(shapes_become_svg),
        cmocka_unit_test(texts_and_polygons_become_svg_under_their_legend),
        cmocka_unit_test(the_longest_drawing_fits),
        cmocka_unit_test(a_brains_colour_overrides_the_files),
        cmocka_unit_test(only_deliverable_team_messages_are_sent),
        cmocka_unit_test(utf8_is_checked_strictly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
