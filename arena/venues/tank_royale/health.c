#include "arena/venues/tank_royale/health.h"

#include "protocol/state.h"

#include <poll.h>
#include <string.h>

enum {
    // A bot is hung when it has cost this much waiting, and this many turns, without a break.
    HUNG_US = 3 * 1000 * 1000,
    HUNG_TURNS = 3,
    BRAKING_TURNS = 5,  // that a tank may still move after its bot has hung
    GIVE_UP_FACTOR = 5, // times that, before a rumble leaves it out
    DYING_MS = 1000,    // from a bot's connection closing to its exit status
    DYING_LOOK_MS = 2,
};

static int hung_turns(const OlHealth *health) {
    const int turns = HUNG_US / health->options->turn_timeout_us;
    return turns > HUNG_TURNS ? turns : HUNG_TURNS;
}

static void report_hung(OlHealth *health, const OlContender *bot, const char *verb, int round) {
    char problem[128];
    char cause[OL_REFUSAL_BYTES];
    snprintf(problem, sizeof problem, "%s answering in round %d", verb, round);
    ol_describe_problem(bot, problem, cause);
    if (!bot->rejected && ol_scorer_mark(health->scorer, bot->id, OL_FAULT_HUNG, "%s", cause)) {
        const size_t length = strlen(problem);
        snprintf(problem + length, sizeof problem - length,
                 ", so each turn waits the whole --timeout of %g ms",
                 health->options->turn_timeout_us / 1000.0);
        ol_report_contender(bot, "warning", problem);
    }
}

static bool has_skipped(const OlTurnRecord *turn, int id) {
    for (int i = 0; i < turn->event_count; i++) {
        if (turn->events[i].type == OL_EVENT_SKIPPED_TURN && turn->events[i].bot == id) {
            return true;
        }
    }
    return false;
}

static bool stands_still(const OlBotState *before, const OlBotState *now) {
    return now->body.speed == 0 && now->body.heading == before->body.heading &&
           now->gun_heading == before->gun_heading && now->radar_heading == before->radar_heading;
}

// The official APIs catch what a bot throws, print it to its console and play on without it.
static void check_console(OlHealth *health, const OlContender *bot, const OlTurnRecord *turn,
                          const OlBotDisplay *display) {
    const char *const texts[] = {display->output, display->errors};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (texts[i]) {
            ol_log_add_console(bot->console, turn->round, turn->turn, texts[i], strlen(texts[i]));
        }
    }
    char exception[OL_CLUE_BYTES];
    if (display->errors && ol_find_exception(display->errors, exception)) {
        char problem[OL_REFUSAL_BYTES];
        snprintf(problem, sizeof problem, "threw in round %d, turn %d: %s", turn->round, turn->turn,
                 exception);
        if (ol_scorer_mark(health->scorer, bot->id, OL_FAULT_THREW, "%s", problem)) {
            ol_name_contender(bot, "warning", problem);
        }
    }
}

static void note_pace(OlHealth *health) {
    const double now = ol_seconds();
    const bool slow =
        (now - health->last_turn_seconds) * 1e6 > 0.9 * health->options->turn_timeout_us;
    health->slow_turns = slow && !health->paced ? health->slow_turns + 1 : 0;
    health->last_turn_seconds = now;
}

bool ol_check_turn(OlHealth *health, const OlTurnRecord *turn) {
    const bool official = health->options->official;
    note_pace(health);
    health->round = turn->round;
    health->turn = turn->turn;
    bool playable = true;
    for (int i = 0; i < turn->bot_count; i++) {
        OlContender *bot = ol_field_find(health->field, turn->bots[i].id);
        if (!bot) {
            continue;
        }
        if (turn->displays) {
            check_console(health, bot, turn, &turn->displays[i]);
        }
        OlBotState *before = &health->states[bot - health->field->bots];
        const bool silent =
            official ? health->slow_turns > 0 && stands_still(before, &turn->bots[i].state)
                     : has_skipped(turn, bot->id);
        *before = turn->bots[i].state;
        // Nobody can skip the first turn of a round.
        bot->silent_turns =
            bot->left || (!silent && turn->turn > 1) ? 0 : bot->silent_turns + silent;
        // A bot that has moved since the turns became slow is only resting.
        const bool suspect = !official || health->slow_turns <= bot->silent_turns + BRAKING_TURNS;
        if (silent && suspect && bot->silent_turns == hung_turns(health)) {
            report_hung(health, bot, official ? "seems to have stopped" : "stopped", turn->round);
        }
        if (health->options->rumble && !official &&
            bot->silent_turns == GIVE_UP_FACTOR * hung_turns(health)) {
            ol_describe_problem(bot,
                                bot->rejected ? "it sent only intents that the server rejected"
                                              : "it stopped answering",
                                health->outcome->causes[bot->side]);
            playable = false;
        }
    }
    return playable;
}

void ol_check_tick(OlHealth *health, const cJSON *tick) {
    OlJsonReader json = {0};
    const cJSON *rejection;
    cJSON_ArrayForEach(rejection, ol_json_field(tick, "rejectedIntents")) {
        OlContender *bot = ol_field_find(health->field, ol_read_id(&json, rejection, "botId"));
        const char *reason = ol_json_string(&json, rejection, "reason");
        if (bot && ol_scorer_mark(health->scorer, bot->id, OL_FAULT_REJECTED, "%s", reason)) {
            char problem[OL_REFUSAL_BYTES];
            snprintf(problem, sizeof problem,
                     "skips turns, since the server rejects its intents: %s", reason);
            ol_name_contender(bot, "warning", problem);
            bot->rejected = true;
        }
    }
}

static void report_leaver(OlHealth *health, const OlContender *bot) {
    char how[OL_CLUE_BYTES];
    for (int waited = 0; !ol_contender_has_ended(bot, how) && bot->process && waited < DYING_MS;
         waited += DYING_LOOK_MS) {
        poll(NULL, 0, DYING_LOOK_MS);
    }
    char problem[2 * OL_CLUE_BYTES];
    char cause[OL_REFUSAL_BYTES];
    snprintf(problem, sizeof problem, "%s%s in round %d, turn %d", how[0] ? "ended with " : "left",
             how, health->round ? health->round : 1, health->turn);
    ol_describe_problem(bot, problem, cause);
    ol_scorer_mark(health->scorer, bot->id, OL_FAULT_CRASHED, "%s", cause);
    ol_report_contender(bot, "warning", problem);
}

// The seat knows sooner, but the list comes in order with the turns.
void ol_check_bot_list(OlHealth *health, const OlJoinedBot *joined, int joined_count) {
    for (int i = 0; i < health->field->bot_count; i++) {
        OlContender *bot = &health->field->bots[i];
        bool present = bot->seat && ol_seat_has_session(bot->seat, bot->joined.session);
        for (int j = 0; j < joined_count; j++) {
            present |= strcmp(joined[j].session, bot->joined.session) == 0;
        }
        if (!present && !bot->left) {
            bot->left = true;
            report_leaver(health, bot);
        }
    }
}
