// Fights one battle in classic Robocode, and holds what the brain was told against what the
// engine's control API showed.
#include "arena/recording/recording.h"
#include "fight.h"
#include "probes.h"
#include "referee.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ROUNDS = 6, TURNS = 3000, ROBOTS = 4, ITEMS = 12, ME = 0, SEED = 77 };
static const double EXACT = 1e-9;

typedef struct Heard {
    OlObservation observation;
    OlScan scans[ROBOTS];
    OlEvent events[ITEMS];
    OlBullet bullets[ITEMS];
} Heard;

// Shared with the brain's process.
typedef struct Notes {
    int brains_created;
    OlGame game;
    uint64_t seed;
    char setting[16];
    Heard heard[ROUNDS][TURNS];
} Notes;

static Notes *notes;
static char directory[] = "/tmp/outlast-test-XXXXXX";
static char recording[64];

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    notes->brains_created++;
    notes->game = *game;
    notes->seed = seed;
    snprintf(notes->setting, sizeof notes->setting, "%s", settings.items[0].value);
    return WANDERER.create(game, settings, seed);
}

static void observe(void *state, const OlObservation *observation) {
    WANDERER.observe(state, observation);
    if (observation->turn < TURNS && observation->event_count <= ITEMS) {
        Heard *heard = &notes->heard[observation->round - 1][observation->turn];
        heard->observation = *observation;
        memcpy(heard->scans, observation->scans, observation->scan_count * sizeof(OlScan));
        memcpy(heard->events, observation->events, observation->event_count * sizeof(OlEvent));
        memcpy(heard->bullets, observation->bullets, observation->bullet_count * sizeof(OlBullet));
    }
}

static int fight_battle(void **state) {
    (void)state;
    notes = mmap(NULL, sizeof *notes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    OlBrainType observer = WANDERER;
    observer.create = create;
    observer.observe = observe;
    const char *const robots[] = {"", "sample.RamFire", "sample.Crazy", "sample.Crazy"};
    OlMatchSetup setup = small_match(&observer, robots, ROBOTS);
    setup.rounds = ROUNDS;
    setup.brains[0].seed = SEED;
    setup.brains[0].settings = (OlSettings){&(OlSetting){"key", "value"}, 1};
    const OlMatchResult result = fight(setup, mkdtemp(directory), "battle-1");
    snprintf(recording, sizeof recording, "%s/battle-1.battle.gz", directory);
    return result.end == OL_MATCH_FINISHED ? 0 : -1;
}

static int remove_recording(void **state) {
    (void)state;
    return remove(recording) | rmdir(directory);
}

// What the brain heard on a turn that it lived through; NULL for others, or around a skipped one.
static const Heard *heard_on(const OlTurnRecord *turn) {
    if (turn->turn >= TURNS || turn->bots[0].id != ME) {
        return NULL;
    }
    const Heard *heard = &notes->heard[turn->round - 1][turn->turn];
    for (int i = 0; i < turn->event_count; i++) {
        if (turn->events[i].type == OL_EVENT_BOT_DEATH && turn->events[i].victim == ME) {
            return NULL;
        }
    }
    return heard->observation.turn > 0 && heard[-1].observation.turn == turn->turn - 1 ? heard
                                                                                       : NULL;
}

static void replay(void (*turn_played)(void *, const OlTurnRecord *), void *context) {
    OlError error;
    assert_true(
        ol_recording_read(recording, (OlRecordSink){context, .turn_played = turn_played}, &error));
}

static void check_scans(void *scans_of_hits, const OlTurnRecord *turn) {
    const Heard *heard = heard_on(turn);
    for (int i = 0; heard && i < heard->observation.scan_count; i++) {
        const OlScan *scan = &heard->scans[i];
        const OlBotRecord *bot = turn->bots;
        while (ol_distance(bot->state.body.position, scan->body.position) > EXACT) {
            assert_true(++bot < turn->bots + turn->bot_count);
        }
        assert_int_equal(scan->id, bot->id);
        assert_near(ol_wrap(scan->body.heading - bot->state.body.heading), 0, EXACT);
        assert_near(scan->body.speed, bot->state.body.speed, EXACT);
        assert_near(scan->energy, bot->state.energy, EXACT);
        for (const OlEvent *event = turn->events; event < turn->events + turn->event_count;
             event++) {
            *(int *)scans_of_hits +=
                event->type == OL_EVENT_BULLET_HIT_BOT && event->victim == bot->id;
        }
    }
}

static bool same_bullet(OlBullet told, OlBullet shown) {
    return told.owner == shown.owner && told.id == shown.id &&
           fabs(ol_wrap(told.heading - shown.heading)) < EXACT &&
           fabs(told.power - shown.power) < EXACT;
}

static bool same_event(const OlEvent *told, const OlEvent *shown) {
    if (told->type != shown->type) {
        return false;
    }
    switch (told->type) {
    case OL_EVENT_BULLET_FIRED:
    case OL_EVENT_BULLET_HIT_WALL:
        return same_bullet(told->bullet, shown->bullet) &&
               ol_distance(told->bullet.position, shown->bullet.position) < EXACT;
    case OL_EVENT_BULLET_HIT_BOT:
        return same_bullet(told->bullet, shown->bullet) && told->victim == shown->victim &&
               fabs(told->damage - shown->damage) < EXACT;
    case OL_EVENT_BULLET_HIT_BULLET:
        return same_bullet(told->bullet,
                           shown->bullet.owner == ME ? shown->bullet : shown->other_bullet);
    case OL_EVENT_BOT_HIT_BOT: // in a pile-up, the record can only guess at the victim
        return told->bot == ME && told->rammed == shown->rammed;
    default:
        return told->victim == shown->victim;
    }
}

static bool concerns_me(const OlEvent *event) {
    switch (event->type) {
    case OL_EVENT_BULLET_FIRED:
    case OL_EVENT_BULLET_HIT_WALL:
        return event->bullet.owner == ME;
    case OL_EVENT_BULLET_HIT_BOT:
        return event->bullet.owner == ME || event->victim == ME;
    case OL_EVENT_BULLET_HIT_BULLET:
        return event->bullet.owner == ME || event->other_bullet.owner == ME;
    case OL_EVENT_BOT_HIT_BOT:
        return event->bot == ME && event->rammed;
    case OL_EVENT_BOT_HIT_WALL:
        return event->victim == ME;
    default:
        return event->type == OL_EVENT_BOT_DEATH;
    }
}

static void check_events(void *counts, const OlTurnRecord *turn) {
    const Heard *heard = heard_on(turn);
    if (!heard) {
        return;
    }
    int unmatched = 0;
    for (int i = 0; i < heard->observation.event_count; i++) {
        unmatched += concerns_me(&heard->events[i]);
    }
    for (const OlEvent *shown = turn->events; shown < turn->events + turn->event_count; shown++) {
        for (int i = 0; concerns_me(shown) && !same_event(&heard->events[i], shown); i++) {
            assert_true(i + 1 < heard->observation.event_count);
        }
        unmatched -= concerns_me(shown);
        ((int *)counts)[shown->type] += concerns_me(shown);
    }
    assert_int_equal(unmatched, 0);
}

static void check_self(void *turns, const OlTurnRecord *turn) {
    const Heard *heard = heard_on(turn);
    if (!heard) {
        return;
    }
    const OlBotState *told = &heard->observation.self;
    const OlBotState *shown = &turn->bots[0].state;
    assert_near(ol_distance(told->body.position, shown->body.position), 0, EXACT);
    assert_near(ol_wrap(told->body.heading - shown->body.heading), 0, EXACT);
    assert_near(ol_wrap(told->gun_heading - shown->gun_heading), 0, EXACT);
    assert_near(ol_wrap(told->radar_heading - shown->radar_heading), 0, EXACT);
    assert_near(told->body.speed, shown->body.speed, EXACT);
    assert_near(told->energy, shown->energy, EXACT);
    assert_near(told->gun_heat, shown->gun_heat, EXACT);
    int enemies = turn->bot_count - 1;
    for (int i = 0; i < turn->event_count; i++) {
        enemies -= turn->events[i].type == OL_EVENT_BOT_DEATH;
    }
    assert_int_equal(heard->observation.enemy_count, enemies);
    ++*(int *)turns;
    int bullets = 0;
    for (int i = 0; i < turn->bullet_count; i++) {
        if (turn->bullets[i].owner == ME) {
            const OlVec position = heard->bullets[bullets++].position; // both list the oldest first
            assert_near(ol_distance(position, turn->bullets[i].position), 0, EXACT);
        }
    }
    assert_int_equal(heard->observation.bullet_count, bullets);
}

static void check_death(void *context, const OlTurnRecord *turn) {
    (void)context;
    for (const OlEvent *event = turn->events; event < turn->events + turn->event_count; event++) {
        if (event->type == OL_EVENT_BOT_DEATH && event->victim == ME && turn->turn < TURNS) {
            assert_int_equal(notes->heard[turn->round - 1][turn->turn].observation.turn,
                             turn->turn);
        }
    }
}

TEST(one_brain_plays_the_battle_by_the_classic_rules) {
    assert_int_equal(notes->brains_created, 1);
    assert_int_equal(notes->seed, SEED);
    assert_string_equal(notes->setting, "value");
    assert_int_equal(notes->game.rounds, ROUNDS);
    assert_true(notes->game.rules.square_bots && notes->game.rules.width == 400);
}

TEST(the_brain_knows_its_own_state) {
    int turns = 0;
    replay(check_self, &turns);
    assert_true(turns > 50 * ROUNDS);
}

TEST(scans_are_exact_and_follow_hits) {
    int scans_of_hits = 0;
    replay(check_scans, &scans_of_hits);
    assert_true(scans_of_hits > 0 && notes->game.rules.scans_follow_hits);
}

TEST(the_brain_hears_every_event_that_concerns_it) {
    int counts[OL_EVENT_SKIPPED_TURN + 1] = {0};
    replay(check_events, counts);
    assert_true(counts[OL_EVENT_BULLET_FIRED] > 0 && counts[OL_EVENT_BULLET_HIT_BOT] > 0);
    assert_true(counts[OL_EVENT_BULLET_HIT_WALL] > 0 && counts[OL_EVENT_BOT_HIT_WALL] > 0);
}

TEST(each_round_runs_from_turn_1_to_a_death_or_a_win) {
    for (int round = 0; round < ROUNDS; round++) {
        const Heard *last = &notes->heard[round][TURNS - 1];
        assert_int_equal(notes->heard[round][1].observation.turn, 1);
        while (last->observation.turn == 0) {
            last--;
        }
        int endings = 0;
        for (int i = 0; i < last->observation.event_count; i++) {
            const OlEvent *event = &last->events[i];
            endings += event->type == OL_EVENT_WON_ROUND ||
                       (event->type == OL_EVENT_BOT_DEATH && event->victim == ME);
        }
        assert_int_equal(endings, 1);
    }
    replay(check_death, NULL);
}

TEST(commands_do_what_the_rule_book_says) {
    Verdict verdict = {0};
    judge(recording, NULL, &verdict);
    assert_true(verdict.cases[DRIVING] > 0);
    // On a busy machine a turn can be skipped, which the record reveals only afterwards.
    assert_in_range(verdict.mismatches[DRIVING], 0, 2 * verdict.skipped_turns);
    assert_in_range(verdict.mismatches[AIMING], 0, 2 * verdict.skipped_turns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_brain_plays_the_battle_by_the_classic_rules),
        cmocka_unit_test(the_brain_knows_its_own_state),
        cmocka_unit_test(scans_are_exact_and_follow_hits),
        cmocka_unit_test(the_brain_hears_every_event_that_concerns_it),
        cmocka_unit_test(each_round_runs_from_turn_1_to_a_death_or_a_win),
        cmocka_unit_test(commands_do_what_the_rule_book_says),
    };
    return cmocka_run_group_tests(tests, fight_battle, remove_recording);
}
