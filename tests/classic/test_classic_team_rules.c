// The classic rule book's team rules against a recording (see record_fixtures.c): they must give
// each robot's energy at the start and after its leader's death, and each team's points.
#include "arena/recording/recording.h"
#include "tests/testing.h"

#include <string.h>

enum { TEAM_SIZE = 3, TEAMS = 2, ROBOTS = TEAMS * TEAM_SIZE };
static const double ROUNDING = 1; // of the recorded points

typedef struct Books {
    void (*amend)(OlRules *);
    OlRules rules;
    double energy[ROBOTS]; // as the events so far leave it
    bool dead[ROBOTS];
    double damage[ROBOTS][ROBOTS]; // in this round, by attacker and victim
    double points[TEAMS];
    int mismatches;
} Books;

static int team_of(int id) { return id / TEAM_SIZE; }
static bool is_leader(int id) { return id % TEAM_SIZE == 0; }

static bool pays(const Books *books, int id, int victim) {
    return team_of(id) != team_of(victim) || books->rules.friendly_points;
}

static void attack(Books *books, const OlEvent *event, bool killed) {
    const bool shot = event->type == OL_EVENT_BULLET_HIT_BOT;
    const int id = shot ? event->bullet.owner : event->bot;
    const int victim = event->victim;
    const double damage = shot ? ol_min(event->damage, books->energy[victim]) : OL_RAM_DAMAGE;
    books->energy[victim] -= damage;
    if (!pays(books, id, victim)) {
        return;
    }
    books->damage[id][victim] += damage;
    books->points[team_of(id)] += shot ? damage : OL_RAM_POINTS * damage;
    for (int helper = 0; killed && books->energy[victim] <= 0 && helper < ROBOTS; helper++) {
        if (helper == id || (books->rules.team_kill_bonus && team_of(helper) == team_of(id))) {
            books->points[team_of(id)] +=
                books->damage[helper][victim] * (shot ? OL_BULLET_KILL_BONUS : OL_RAM_KILL_BONUS);
        }
    }
}

static void bury(Books *books, const OlTurnRecord *turn, int victim) {
    for (int i = 0; i < turn->bot_count; i++) {
        const int id = turn->bots[i].id;
        if (books->dead[id]) {
            continue;
        }
        books->points[team_of(id)] += pays(books, id, victim) ? OL_SURVIVAL_POINTS : 0;
        if (is_leader(victim) && team_of(id) == team_of(victim)) {
            const double left = ol_max(0, books->energy[id] - books->rules.leader_death_damage);
            // Its own hits, rams and walls on that turn are not in the books.
            books->mismatches += fabs(turn->bots[i].state.energy - left) > 3 * OL_MAX_POWER;
        }
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    Books *books = context;
    const OlEvent *const end = turn->events + turn->event_count;
    for (const OlEvent *event = turn->events; event < end; event++) {
        if (event->type == OL_EVENT_BOT_DEATH) {
            books->dead[event->victim] = true;
        } else if (event->type == OL_EVENT_BULLET_FIRED) {
            books->energy[event->bullet.owner] -= event->bullet.power;
        }
    }
    for (const OlEvent *event = turn->events; event < end; event++) {
        if (event->type == OL_EVENT_BULLET_HIT_BOT ||
            (event->type == OL_EVENT_BOT_HIT_BOT && event->rammed)) {
            attack(books, event, books->dead[event->victim]);
        }
    }
    for (const OlEvent *event = turn->events; event < end; event++) {
        if (event->type == OL_EVENT_BOT_DEATH) {
            bury(books, turn, event->victim);
        }
    }
    for (const OlBotRecord *bot = turn->bots; bot < turn->bots + turn->bot_count; bot++) {
        const double start = OL_START_ENERGY + is_leader(bot->id) * books->rules.leader_energy;
        books->mismatches += turn->turn == 1 && bot->state.energy != start;
        books->energy[bot->id] = bot->state.energy;
    }
}

static void round_ended(void *context, const OlResults *results) {
    Books *books = context;
    int alive = 0;
    for (int id = 0; id < ROBOTS; id++) {
        alive += !books->dead[id];
    }
    for (int id = 0; id < ROBOTS; id++) {
        if (!books->dead[id] && (alive == 1 || books->rules.pays_all_survivors)) {
            const int outlived = books->rules.friendly_points ? ROBOTS - 1 : ROBOTS - TEAM_SIZE;
            books->points[team_of(id)] += OL_LAST_ALIVE_POINTS * outlived;
        }
    }
    assert_int_equal(results->score_count, TEAMS);
    for (const OlScore *score = results->scores; score < results->scores + TEAMS; score++) {
        books->mismatches += fabs(score->total - books->points[score->id]) > ROUNDING;
    }
    memset(books->dead, 0, sizeof books->dead);
    memset(books->damage, 0, sizeof books->damage);
}

static void game_started(void *context, const OlGameRecord *game) {
    Books *books = context;
    assert_int_equal(game->participant_count, ROBOTS);
    books->rules = game->rules;
    if (books->amend) {
        books->amend(&books->rules);
    }
}

static int mismatches_with(void (*amend)(OlRules *)) {
    Books books = {.amend = amend};
    const OlRecordSink sink = {&books, game_started, turn_played, round_ended, NULL};
    OlError error;
    if (!ol_recording_read("data/teams.battle.gz", sink, &error)) {
        fail_msg("%s", error.text);
    }
    return books.mismatches;
}

TEST(the_rule_book_predicts_energy_and_points) { assert_int_equal(mismatches_with(NULL), 0); }

// Tank Royale's rule in place of Robocode's must show, or the test above would prove nothing.
#define BORROWED(rule)                                                                             \
    static void borrow_##rule(OlRules *rules) {                                                    \
        rules->rule = ol_tank_royale_rules(rules->width, rules->height).rule;                      \
    }                                                                                              \
    TEST(rule##_matters) { assert_true(mismatches_with(borrow_##rule) > 0); }

BORROWED(leader_energy)
BORROWED(leader_death_damage)
BORROWED(friendly_points)
BORROWED(pays_all_survivors)
BORROWED(team_kill_bonus)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rule_book_predicts_energy_and_points),
        cmocka_unit_test(leader_energy_matters),
        cmocka_unit_test(leader_death_damage_matters),
        cmocka_unit_test(friendly_points_matters),
        cmocka_unit_test(pays_all_survivors_matters),
        cmocka_unit_test(team_kill_bonus_matters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
