#include "count.h"

#include "arena/system/memory.h"
#include "protocol/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCKS = 5,             // a lone battle's intervals come from this many runs of rounds
    LEAST_BLOCK_ROUNDS = 2, // with fewer in a block, it has no intervals
};

typedef struct Track {
    OlVec position;
    int seen_turn; // the last in this round
    int still_turns;
} Track;

struct OlCount {
    OlTotals battle; // its rows are the roster's sides
    OlRoster roster;
    int planned_rounds, rounds;
    Track tracks[OL_MAX_BOTS];
    int alive_through[OL_MAX_BOTS]; // by side: the last turn of this round that it survived
    int contested_turn;             // the last turn that more than one side survived
    double *outlived;               // as in OlSample, which takes it over
    double *friendly_damage;        // this round's, by bot and victim; NULL where it cannot score
};

void ol_count_destroy(OlCount *count) {
    if (count) {
        ol_totals_free(&count->battle);
        free(count->outlived);
        free(count->friendly_damage);
        free(count);
    }
}

OlCount *ol_count_create(const OlGameRecord *game) {
    OlCount *count = ol_array(1, sizeof *count);
    count->battle = ol_totals_create("", "");
    OlTotals *battle = &count->battle;
    snprintf(battle->game, sizeof battle->game, "%s", game->game_type);
    count->planned_rounds = game->rounds;
    const int missed = game->joined_round > 1 ? game->joined_round - 1 : 0;
    ol_roster_fill(&count->roster, game);
    for (int i = 0; i < count->roster.side_count; i++) {
        ol_totals_add_row(battle, &count->roster.sides[i]);
        battle->rows[i].tallies[OL_TALLY_MISSED_ROUNDS] = missed;
    }
    for (int i = 0; i < count->roster.bot_count; i++) {
        if (!game->participants[i].skips_visible) {
            battle->rows[count->roster.bot_sides[i]].tallies[OL_TALLY_SKIPPED_TURNS] = NAN;
        }
    }
    for (int i = 0; i < BLOCKS && !missed && game->rounds >= BLOCKS * LEAST_BLOCK_ROUNDS; i++) {
        ol_samples_add(&battle->blocks, battle->row_count);
    }
    if (battle->row_count > 2) {
        count->outlived = ol_array(ol_pair_count(battle->row_count), sizeof(double));
    }
    const int bots = count->roster.bot_count;
    const bool pays_for_teammates = game->rules.friendly_points;
    if (pays_for_teammates && bots > battle->row_count) {
        count->friendly_damage = ol_array(bots * bots, sizeof(double));
    }
    return count;
}

static int side_of(const OlCount *count, int bot_id) {
    const int bot = ol_roster_find_bot(&count->roster, bot_id);
    return bot < 0 ? -1 : count->roster.bot_sides[bot];
}

static void tally(OlCount *count, int bot_id, OlTally what, double amount) {
    const int side = side_of(count, bot_id);
    if (side >= 0) {
        count->battle.rows[side].tallies[what] += amount;
    }
}

// No venue tells these points apart, so they are worked out by Tank Royale's rules.
static void count_friendly_points(OlCount *count, const OlEvent *event) {
    const OlRoster *roster = &count->roster;
    const bool shot = event->type == OL_EVENT_BULLET_HIT_BOT;
    const int bot = ol_roster_find_bot(roster, shot ? event->bullet.owner : event->bot);
    const int victim = ol_roster_find_bot(roster, event->victim);
    if (bot < 0 || victim < 0 || roster->bot_sides[bot] != roster->bot_sides[victim]) {
        return;
    }
    const double energy_before = event->energy + (shot ? event->damage : OL_RAM_DAMAGE);
    const double damage = shot ? ol_clamp(energy_before, 0, event->damage) : OL_RAM_DAMAGE;
    double *so_far = &count->friendly_damage[bot * roster->bot_count + victim];
    *so_far += damage;
    double points = shot ? damage : OL_RAM_POINTS * damage;
    if (energy_before >= 0 && event->energy < 0) {
        points += (shot ? OL_BULLET_KILL_BONUS : OL_RAM_KILL_BONUS) * *so_far;
    }
    tally(count, event->victim, OL_TALLY_FRIENDLY_POINTS, points);
}

static void count_event(OlCount *count, const OlEvent *event) {
    if (count->friendly_damage && (event->type == OL_EVENT_BULLET_HIT_BOT ||
                                   (event->type == OL_EVENT_BOT_HIT_BOT && event->rammed))) {
        count_friendly_points(count, event);
    }
    switch (event->type) {
    case OL_EVENT_BULLET_FIRED:
        tally(count, event->bullet.owner, OL_TALLY_SHOTS, 1);
        break;
    case OL_EVENT_BULLET_HIT_BOT: {
        const bool friendly = side_of(count, event->bullet.owner) == side_of(count, event->victim);
        tally(count, event->bullet.owner, friendly ? OL_TALLY_FRIENDLY_HITS : OL_TALLY_HITS, 1);
        tally(count, event->victim, OL_TALLY_DAMAGE_TAKEN, event->damage);
        break;
    }
    case OL_EVENT_BOT_HIT_WALL:
        tally(count, event->victim, OL_TALLY_WALL_HITS, 1);
        break;
    case OL_EVENT_SKIPPED_TURN:
        tally(count, event->bot, OL_TALLY_SKIPPED_TURNS, 1);
        break;
    default:
        break;
    }
}

static bool died(const OlTurnRecord *turn, int bot_id) {
    for (int i = 0; i < turn->event_count; i++) {
        if (turn->events[i].type == OL_EVENT_BOT_DEATH && turn->events[i].victim == bot_id) {
            return true;
        }
    }
    return false;
}

// Resting after the round is won, as classic Robocode allows, is not standing still.
static void watch_stillness(OlCount *count, int bot, const OlBotState *state, int turn) {
    Track *track = &count->tracks[bot];
    const bool still = track->seen_turn > 0 && count->contested_turn >= track->seen_turn &&
                       state->energy > OL_DISABLED_ENERGY &&
                       ol_distance_squared(track->position, state->body.position) == 0;
    *track = (Track){state->body.position, turn, still ? track->still_turns + 1 : 0};
    double *tallies = count->battle.rows[count->roster.bot_sides[bot]].tallies;
    tallies[OL_TALLY_LONGEST_STILL] = ol_max(tallies[OL_TALLY_LONGEST_STILL], track->still_turns);
}

void ol_count_turn(OlCount *count, const OlTurnRecord *turn) {
    count->battle.turns++;
    bool anyone_died = false;
    for (int i = 0; i < turn->event_count; i++) {
        count_event(count, &turn->events[i]);
        anyone_died |= turn->events[i].type == OL_EVENT_BOT_DEATH;
    }
    int sides_alive = 0;
    for (int i = 0; i < turn->bot_count; i++) {
        const int bot = ol_roster_find_bot(&count->roster, turn->bots[i].id);
        if (bot >= 0 && !(anyone_died && died(turn, turn->bots[i].id))) {
            int *alive_through = &count->alive_through[count->roster.bot_sides[bot]];
            sides_alive += *alive_through != turn->turn;
            *alive_through = turn->turn;
            watch_stillness(count, bot, &turn->bots[i].state, turn->turn);
        }
    }
    if (sides_alive > 1) {
        count->contested_turn = turn->turn;
    }
}

// In this round: 1, 0, or a half if they lasted equally long.
static double outlived(const OlCount *count, int side, int other) {
    const int mine = count->alive_through[side], theirs = count->alive_through[other];
    return mine > theirs ? 1 : mine == theirs ? 0.5 : 0;
}

// By order of death, from 1. Sides that last equally long share the mean of their places.
static double place_of(const OlCount *count, int side) {
    double place = 0.5;
    for (int other = 0; other < count->roster.side_count; other++) {
        place += outlived(count, other, side);
    }
    return place;
}

// Results are totals so far, and so replace the tallies.
static void take_scores(OlCount *count, const OlResults *results) {
    for (int i = 0; i < results->score_count; i++) {
        const OlScore *score = &results->scores[i];
        const int side = ol_roster_find_side(&count->roster, score->id, score->is_team);
        if (side >= 0) {
            double *tallies = count->battle.rows[side].tallies;
            tallies[OL_TALLY_SCORE] = score->total;
            tallies[OL_TALLY_SURVIVAL] = score->survival;
            tallies[OL_TALLY_LAST_SURVIVOR_BONUS] = score->last_survivor_bonus;
            tallies[OL_TALLY_BULLET_DAMAGE] = score->bullet_damage;
            tallies[OL_TALLY_BULLET_KILL_BONUS] = score->bullet_kill_bonus;
            tallies[OL_TALLY_RAM_DAMAGE] = score->ram_damage;
            tallies[OL_TALLY_RAM_KILL_BONUS] = score->ram_kill_bonus;
            tallies[OL_TALLY_FIRST_PLACES] = score->first_places;
        }
    }
}

// Adds the totals so far to a sample, or takes them from it.
static void apply_totals(const OlTotals *battle, OlSample *sample, double sign) {
    for (int side = 0; side < battle->row_count; side++) {
        OlOutcome *outcome = &sample->outcomes[side];
        outcome->row = side;
        outcome->score += sign * battle->rows[side].tallies[OL_TALLY_SCORE];
        outcome->last_alive += sign * battle->rows[side].tallies[OL_TALLY_LAST_ALIVE];
    }
}

void ol_count_round(OlCount *count, const OlResults *results) {
    OlTotals *battle = &count->battle;
    OlSample *block = NULL;
    if (battle->blocks.count && count->rounds < count->planned_rounds) {
        block = &battle->blocks.items[(int64_t)count->rounds * BLOCKS / count->planned_rounds];
        apply_totals(battle, block, -1);
    }
    take_scores(count, results);
    for (int side = 0; side < battle->row_count; side++) {
        const double place = place_of(count, side);
        battle->rows[side].tallies[OL_TALLY_ROUNDS]++;
        battle->rows[side].tallies[OL_TALLY_PLACES] += place;
        battle->rows[side].tallies[OL_TALLY_LAST_ALIVE] += place == 1;
        for (int other = 0; count->outlived && other < side; other++) {
            count->outlived[ol_pair_count(side) + other] += outlived(count, side, other);
        }
    }
    if (block) {
        apply_totals(battle, block, 1);
        block->rounds++;
    }
    count->rounds++;
    count->contested_turn = 0;
    for (int i = 0; i < count->roster.bot_count; i++) {
        count->tracks[i] = (Track){0};
        count->alive_through[i] = 0;
    }
    if (count->friendly_damage) {
        const size_t bots = (size_t)count->roster.bot_count;
        memset(count->friendly_damage, 0, bots * bots * sizeof(double));
    }
}

static void take_faults(OlCount *count, const OlResults *results) {
    for (int i = 0; i < results->fault_count; i++) {
        const OlFault *fault = &results->faults[i];
        assert(fault->kind < OL_FAULT_KINDS);
        const int side = side_of(count, fault->bot_id);
        OlFaultCount *known = side < 0 ? NULL : &count->battle.rows[side].faults[fault->kind];
        if (known && known->battles == 0) {
            known->battles = 1;
            snprintf(known->cause, sizeof known->cause, "%s", fault->cause);
            known->cause[ol_utf8_prefix(known->cause)] = '\0';
        }
    }
}

const OlTotals *ol_count_finish(OlCount *count, const OlResults *results, const uint64_t *seed) {
    OlTotals *battle = &count->battle;
    take_scores(count, results);
    take_faults(count, results);
    OlSample *sample = ol_samples_add(&battle->battles, battle->row_count);
    sample->rounds = count->rounds;
    sample->seeded = seed != NULL;
    sample->seed = seed ? *seed : 0;
    sample->outlived = count->outlived;
    count->outlived = NULL;
    apply_totals(battle, sample, 1);
    return battle;
}
