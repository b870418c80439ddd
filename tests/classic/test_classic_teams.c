// Two teams of our brains talk through classic Robocode's own team messages.
#include "fight.h"
#include "probes.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { TEAM_SIZE = 3, ROBOTS = 2 * TEAM_SIZE };

// Shared with the brains' process.
typedef struct Notes {
    OlGame games[ROBOTS];
    int broadcasts[ROBOTS][ROBOTS], letters[ROBOTS][ROBOTS]; // by receiver and sender
    int garbled, late;
    int turns, miscounts; // of enemies
} Notes;

typedef struct Talker {
    void *brawler;
    int id, turn, enemies;
} Talker;

static Notes *notes;

static int next_teammate(int id) { return id - id % TEAM_SIZE + (id + 1) % TEAM_SIZE; }

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    Talker *talker = malloc(sizeof *talker);
    *talker = (Talker){BRAWLER.create(game, settings, seed), game->my_id, 0, TEAM_SIZE};
    notes->games[game->my_id] = *game;
    return talker;
}

// As long as a message may be, and not all ASCII.
static void compose(char text[OL_MESSAGE_BYTES], char kind, int sender, int turn) {
    snprintf(text, OL_MESSAGE_BYTES, "%c%5d %d é%*s", kind, turn, sender, OL_MESSAGE_BYTES - 12,
             ".");
}

static void observe(void *state, const OlObservation *now) {
    Talker *talker = state;
    BRAWLER.observe(talker->brawler, now);
    talker->turn = now->turn;
    for (const OlTeamMessage *heard = now->messages; heard < now->messages + now->message_count;
         heard++) {
        const int sent = (int)strtol(heard->text + 1, NULL, 10);
        char expected[OL_MESSAGE_BYTES];
        compose(expected, heard->text[0], heard->peer, sent);
        notes->garbled += strcmp(heard->text, expected) != 0;
        notes->late += sent != now->turn - 1;
        (heard->text[0] == 'B' ? notes->broadcasts : notes->letters)[talker->id][heard->peer]++;
    }
    bool died = false;
    for (const OlEvent *event = now->events; event < now->events + now->event_count; event++) {
        if (event->type == OL_EVENT_BOT_DEATH) {
            talker->enemies -= event->victim / TEAM_SIZE != talker->id / TEAM_SIZE;
            died |= event->victim == talker->id;
        }
    }
    notes->turns++;
    notes->miscounts += !died && now->enemy_count != talker->enemies;
}

static void decide(void *state, OlCommand *command) {
    const Talker *talker = state;
    BRAWLER.decide(talker->brawler, command);
    char text[OL_MESSAGE_BYTES];
    compose(text, 'B', talker->id, talker->turn);
    ol_command_send(command, OL_NOBODY, text);
    compose(text, 'L', talker->id, talker->turn);
    ol_command_send(command, next_teammate(talker->id), text);
    ol_command_send(command, (talker->id + TEAM_SIZE) % ROBOTS, text); // to an enemy
}

static void destroy(void *state) {
    Talker *talker = state;
    BRAWLER.destroy(talker->brawler);
    free(talker);
}

static int fight_battle(void **state) {
    (void)state;
    notes = mmap(NULL, sizeof *notes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const OlBrainType talker = {.name = "talker",
                                .create = create,
                                .observe = observe,
                                .decide = decide,
                                .destroy = destroy};
    return fight(team_match(&talker, TEAM_SIZE), NULL, NULL).end == OL_MATCH_FINISHED ? 0 : -1;
}

TEST(each_brain_knows_its_teammates) {
    for (int id = 0; id < ROBOTS; id++) {
        const OlGame *game = &notes->games[id];
        assert_int_equal(game->teammate_count, TEAM_SIZE - 1);
        assert_int_equal(game->teammate_ids[0] + game->teammate_ids[1],
                         next_teammate(id) + next_teammate(next_teammate(id)));
    }
}

TEST(messages_reach_those_teammates_that_they_are_for) {
    for (int id = 0; id < ROBOTS; id++) {
        for (int sender = 0; sender < ROBOTS; sender++) {
            assert_int_equal(notes->broadcasts[id][sender] > 0,
                             sender != id && sender / TEAM_SIZE == id / TEAM_SIZE);
            assert_int_equal(notes->letters[id][sender] > 0, id == next_teammate(sender));
        }
    }
    assert_int_equal(notes->garbled, 0);
    assert_true(notes->late < notes->turns / 10); // only around a skipped turn
}

TEST(teammates_are_not_counted_as_enemies) {
    assert_true(notes->miscounts < notes->turns / 2); // a skipped turn can lose a death
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_brain_knows_its_teammates),
        cmocka_unit_test(messages_reach_those_teammates_that_they_are_for),
        cmocka_unit_test(teammates_are_not_counted_as_enemies),
    };
    return cmocka_run_group_tests(tests, fight_battle, NULL);
}
