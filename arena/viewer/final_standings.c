#include "final_standings.h"

#include "arena/results/roster.h"
#include "arena/system/memory.h"
#include "html_table.h"
#include "protocol/text.h"

#include <stdlib.h>

enum { REASON_BYTES = 512 };

typedef struct Game {
    OlStats *stats;
    int joined_round, joined_turn;
    bool teams_unknown;
} Game;

struct OlRecordedGames {
    Game *list;
    int count;
    OlRoster roster;               // of the last
    OlStats *pooled;               // NULL until a game has finished
    char difference[REASON_BYTES]; // why they cannot be pooled, or ""
};

OlRecordedGames *ol_games_create(void) { return ol_array(1, sizeof(OlRecordedGames)); }

void ol_games_destroy(OlRecordedGames *games) {
    for (int i = 0; i < games->count; i++) {
        ol_stats_destroy(games->list[i].stats);
    }
    ol_stats_destroy(games->pooled);
    free(games->list);
    free(games);
}

static OlRecordSink last_sink(const OlRecordedGames *games) {
    return ol_stats_sink(games->list[games->count - 1].stats);
}

static void game_started(void *context, const OlGameRecord *game) {
    OlRecordedGames *games = context;
    games->list = ol_grow(games->list, games->count, sizeof *games->list);
    games->list[games->count++] = (Game){.stats = ol_stats_create("recording"),
                                         .joined_round = game->joined_round,
                                         .joined_turn = game->joined_turn};
    ol_roster_fill(&games->roster, game);
    last_sink(games).game_started(last_sink(games).context, game);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    last_sink(context).turn_played(last_sink(context).context, turn);
}

static void round_ended(void *context, const OlResults *results) {
    last_sink(context).round_ended(last_sink(context).context, results);
}

static void game_ended(void *context, const OlResults *results) {
    OlRecordedGames *games = context;
    Game *game = &games->list[games->count - 1];
    for (int i = 0; game->joined_round && i < results->score_count; i++) {
        const OlScore *score = &results->scores[i];
        game->teams_unknown |= ol_roster_find_side(&games->roster, score->id, score->is_team) < 0;
    }
    if (game->teams_unknown) {
        return;
    }
    last_sink(games).game_ended(last_sink(games).context, results);
    OlError cause;
    if (!games->pooled) {
        games->pooled = ol_stats_create("recording");
        ol_stats_add(games->pooled, game->stats);
    } else if (!games->difference[0] && !ol_stats_merge(games->pooled, game->stats, &cause)) {
        ol_make_printable(cause.text);
        snprintf(games->difference, sizeof games->difference,
                 "game %d does not belong with those before it: %.400s", games->count, cause.text);
    }
}

OlRecordSink ol_games_sink(OlRecordedGames *games) {
    return (OlRecordSink){games, game_started, turn_played, round_ended, game_ended};
}

const OlStats *ol_games_pooled(const OlRecordedGames *games, const char **reason) {
    *reason = games->pooled ? games->difference : "no game in it has standings";
    return **reason ? NULL : games->pooled;
}

// How one kind of output writes each part.
typedef struct Style {
    const char *before_note, *after_note;
    void (*write_table)(const OlStats *stats, FILE *out);
} Style;

static void write_game(const OlRecordedGames *games, int index, Style style, FILE *out) {
    const Game *game = &games->list[index];
    const bool counted = ol_stats_battle_count(game->stats) > 0;
    char name[32] = "The game";
    if (games->count > 1) {
        snprintf(name, sizeof name, "Game %d", index + 1);
    }
    if (game->joined_round) {
        fprintf(out,
                "%s%s is recorded from turn %d of round %d, and the arena's size is inferred.\n"
                "Points are those of all its rounds; other figures cover what is recorded.%s",
                style.before_note, name, game->joined_turn, game->joined_round, style.after_note);
    }
    if (!counted) {
        fprintf(out, "%s%s %s, so there are no standings.%s", style.before_note, name,
                game->teams_unknown ? "does not say who is in which team" : "did not finish",
                style.after_note);
    } else if (games->difference[0]) {
        fprintf(out, "%s%s, counted apart since the games differ:%s", style.before_note, name,
                style.after_note);
        style.write_table(game->stats, out);
    }
}

static void write_all(const OlRecordedGames *games, Style style, FILE *out) {
    if (games->count > 1) {
        fprintf(out, "%sThe recording holds %d games.%s", style.before_note, games->count,
                style.after_note);
    }
    for (int i = 0; i < games->count; i++) {
        write_game(games, i, style, out);
    }
    if (games->pooled && !games->difference[0]) {
        style.write_table(games->pooled, out);
    }
}

void ol_games_print(const OlRecordedGames *games, FILE *out) {
    write_all(games, (Style){"", "\n", ol_stats_print}, out);
}

static void write_html_table(const OlStats *stats, FILE *out) {
    cJSON *json = ol_stats_to_json(stats);
    ol_write_table(out, json);
    cJSON_Delete(json);
}

void ol_games_write_html(const OlRecordedGames *games, FILE *out) {
    fputs("<section class=\"card\"><h2>Final standings</h2>\n", out);
    write_all(games, (Style){"<p>", "</p>\n", write_html_table}, out);
    fputs("</section>\n", out);
}
