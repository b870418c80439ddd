#include "games.h"

#include "arena/run/lineup.h"
#include "arena/venues/simulator/simulation.h"
#include "tests/testing.h"

void play_into(Game game, OlRecordSink sink) {
    const OlGameType *type = ol_game_type(game.type);
    OlEntrants sides = {0};
    assert_true(ol_add_brains(&sides, game.brains, type->team_size, &(OlError){0}));
    if (game.opponent) {
        sides.items[1].brains->brain = game.opponent;
    }
    OlRules rules = game.width ? ol_tank_royale_rules(game.width, game.height)
                               : ol_tank_royale_rules(type->width, type->height);
    rules.cooling_rate = game.cooling_rate ? game.cooling_rate : rules.cooling_rate;
    rules.inactivity_turns = game.inactivity_turns ? game.inactivity_turns : rules.inactivity_turns;
    const OlSimulatedGame simulated = {rules, game.type, 30000, .hide_deaths = true};
    const OlBattle battle = ol_battle_of_all(&sides, game.rounds, 1 + (uint64_t)game.rematch);
    assert_true(ol_simulate(&simulated, &battle, sink));
    ol_entrants_free(&sides);
}

typedef struct Tally {
    Result result;
    bool ours[OL_MAX_BOTS + 1]; // by id
    OlVec size;                 // of the arena
    int row;                    // the id of our row in the results
} Tally;

static void game_started(void *context, const OlGameRecord *game) {
    Tally *tally = context;
    for (int i = 0; i < game->participant_count; i++) {
        tally->ours[game->participants[i].id] = game->participants[i].ours;
    }
    tally->size = (OlVec){game->rules.width, game->rules.height};
    const OlParticipant *first = game->participants;
    tally->row = first->team_id == OL_NO_TEAM ? first->id : first->team_id;
}

static void count_hit(Tally *tally, const OlEvent *hit) {
    const bool by_us = tally->ours[hit->bullet.owner], on_us = tally->ours[hit->victim];
    tally->result.hits += by_us && !on_us;
    tally->result.friendly_hits += by_us && on_us;
    tally->result.hits_taken += !by_us && on_us;
    tally->result.damage_taken += on_us ? hit->damage : 0;
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    Tally *tally = context;
    Result *result = &tally->result;
    result->turns++;
    if (turn->bot_count == 2) {
        const OlVec sum =
            ol_add(turn->bots[0].state.body.position, turn->bots[1].state.body.position);
        result->opposite_turns += ol_distance(sum, tally->size) < 2 * OL_BOT_RADIUS;
    }
    for (const OlEvent *event = turn->events; event < turn->events + turn->event_count; event++) {
        if (event->type == OL_EVENT_BULLET_FIRED) {
            *(tally->ours[event->bullet.owner] ? &result->shots : &result->enemy_shots) += 1;
        } else if (event->type == OL_EVENT_BULLET_HIT_BOT) {
            count_hit(tally, event);
        }
        result->shot_down += event->type == OL_EVENT_BULLET_HIT_BULLET;
        result->rams_taken += event->type == OL_EVENT_BOT_HIT_BOT && tally->ours[event->victim];
        result->deaths += event->type == OL_EVENT_BOT_DEATH && tally->ours[event->victim];
        result->wall_hits += event->type == OL_EVENT_BOT_HIT_WALL && tally->ours[event->victim];
    }
}

static void share_out(void *context, const OlResults *results) {
    Tally *tally = context;
    double total = 0, ours = 0, best_other = 0;
    for (const OlScore *row = results->scores; row < results->scores + results->score_count;
         row++) {
        total += row->total;
        ours += row->id == tally->row ? row->total : 0;
        best_other = ol_max(best_other, row->id == tally->row ? 0 : row->total);
    }
    tally->result.share = 100 * ours / ol_max(total, 1);
    tally->result.best_other = 100 * best_other / ol_max(total, 1);
}

Result play(Game game) {
    Tally tally = {0};
    play_into(game, (OlRecordSink){&tally, game_started, turn_played, share_out, share_out});
    const Result *result = &tally.result;
    print_message(
        "%s: share %.1f, next %.1f, %d deaths, hit %d of %d, was hit by %d of %d for %.0f\n",
        game.brains, result->share, result->best_other, result->deaths, result->hits, result->shots,
        result->hits_taken, result->enemy_shots, result->damage_taken);
    return tally.result;
}
