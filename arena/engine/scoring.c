#include "arena/engine/scoring.h"

#include <stdlib.h>
#include <string.h>

static void add_seat(SeatList *list, int seat) {
    if (!memchr(list->seats, seat, (size_t)list->count)) {
        list->seats[list->count++] = (uint8_t)seat;
    }
}

void ol_scoring_count_shot(Scoreboard *board, int shooter, int victim, double damage, bool killed) {
    RoundTally *tally = &board->tallies[shooter];
    tally->bullet_damage[victim] += damage;
    add_seat(&tally->shot, victim);
    if (killed) {
        add_seat(&tally->shot_dead, victim);
    }
}

void ol_scoring_count_ram(Scoreboard *board, int rammer, int victim, bool killed) {
    RoundTally *tally = &board->tallies[rammer];
    tally->rams[victim]++;
    if (killed) {
        add_seat(&tally->rammed_dead, victim);
    }
}

static double all_damage_to(const RoundTally *tally, const SeatList *victims) {
    double sum = 0;
    for (int i = 0; i < victims->count; i++) {
        const int victim = victims->seats[i];
        sum += tally->bullet_damage[victim] + tally->rams[victim] * OL_RAM_DAMAGE;
    }
    return sum;
}

static double total_of(const OlScore *score) {
    return score->bullet_damage + score->bullet_kill_bonus + score->ram_damage +
           score->ram_kill_bonus + score->survival + score->last_survivor_bonus;
}

static OlScore score_of(const RoundTally *tally, int bot_count) {
    OlScore score = {
        .survival = OL_SURVIVAL_POINTS * tally->survivals,
        .last_survivor_bonus = OL_LAST_ALIVE_POINTS * tally->outlived,
        .bullet_kill_bonus = OL_BULLET_KILL_BONUS * all_damage_to(tally, &tally->shot_dead),
        .ram_kill_bonus = OL_RAM_KILL_BONUS * all_damage_to(tally, &tally->rammed_dead),
    };
    for (int i = 0; i < tally->shot.count; i++) {
        score.bullet_damage += tally->bullet_damage[tally->shot.seats[i]];
    }
    int rams = 0;
    for (int victim = 0; victim < bot_count; victim++) {
        rams += tally->rams[victim];
    }
    score.ram_damage = OL_RAM_POINTS * (rams * OL_RAM_DAMAGE);
    score.total = total_of(&score);
    return score;
}

static void add(OlScore *sum, const OlScore *more) {
    sum->survival += more->survival;
    sum->last_survivor_bonus += more->last_survivor_bonus;
    sum->bullet_damage += more->bullet_damage;
    sum->bullet_kill_bonus += more->bullet_kill_bonus;
    sum->ram_damage += more->ram_damage;
    sum->ram_kill_bonus += more->ram_kill_bonus;
    sum->first_places += more->first_places;
    sum->second_places += more->second_places;
    sum->third_places += more->third_places;
    sum->total = total_of(sum);
}

// Equal scores share a rank.
static int rank_among(const OlScore *scores, int count, double total) {
    int rank = 1;
    for (int i = 0; i < count; i++) {
        rank += scores[i].total > total;
    }
    return rank;
}

static int best_first(const void *left, const void *right) {
    const OlScore *a = left;
    const OlScore *b = right;
    if (a->total != b->total) {
        return a->total > b->total ? -1 : 1;
    }
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return a->is_team - b->is_team;
}

static OlScore *find_row(Scoreboard *board, int seat) {
    const OlScore *wanted = &board->row_of[seat];
    for (int i = 0; i < board->row_count; i++) {
        if (board->rows[i].id == wanted->id && board->rows[i].is_team == wanted->is_team) {
            return &board->rows[i];
        }
    }
    board->rows[board->row_count] = *wanted;
    return &board->rows[board->row_count++];
}

static void rank_rows(Scoreboard *board) {
    board->row_count = 0;
    for (int seat = 0; seat < board->bot_count; seat++) {
        add(find_row(board, seat), &board->totals[seat]);
    }
    qsort(board->rows, (size_t)board->row_count, sizeof *board->rows, best_first);
    for (int i = 0; i < board->row_count; i++) {
        board->rows[i].rank = rank_among(board->rows, board->row_count, board->rows[i].total);
    }
    for (int seat = 0; seat < board->bot_count; seat++) {
        board->totals[seat].rank = find_row(board, seat)->rank;
    }
}

void ol_scoring_start_game(Scoreboard *board, const OlGameRecord *game) {
    board->bot_count = game->participant_count;
    for (int seat = 0; seat < board->bot_count; seat++) {
        const OlParticipant *bot = &game->participants[seat];
        const bool in_team = bot->team_id != OL_NO_TEAM;
        board->totals[seat] = (OlScore){.id = bot->id};
        board->row_of[seat] = (OlScore){.id = in_team ? bot->team_id : bot->id, .is_team = in_team};
    }
    rank_rows(board);
}

void ol_scoring_start_round(Scoreboard *board) {
    memset(board->tallies, 0, (size_t)board->bot_count * sizeof *board->tallies);
    memset(board->won_round, 0, sizeof board->won_round);
}

void ol_scoring_end_round(Scoreboard *board) {
    OlScore scores[OL_MAX_BOTS];
    bool anyone_scored = false;
    for (int seat = 0; seat < board->bot_count; seat++) {
        scores[seat] = score_of(&board->tallies[seat], board->bot_count);
        anyone_scored |= scores[seat].total > 0;
    }
    for (int seat = 0; seat < board->bot_count; seat++) {
        OlScore *score = &scores[seat];
        const int place = anyone_scored ? rank_among(scores, board->bot_count, score->total) : 0;
        score->first_places = place == 1;
        score->second_places = place == 2;
        score->third_places = place == 3;
        board->won_round[seat] = place == 1;
        add(&board->totals[seat], score);
    }
    rank_rows(board);
}
