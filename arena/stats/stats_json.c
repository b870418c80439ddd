// The statistics as JSON. Besides the standings it keeps each battle's scores, so that a merge can
// work the intervals out afresh.
#include "arena/common/memory.h"
#include "figures.h"
#include "ledger.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1 }; // raised when a field changes its meaning
#define MAX_FIGURE 1e15

static const char *const TALLY_KEYS[OL_TALLY_COUNT] = {
    [OL_TALLY_SCORE] = "score",
    [OL_TALLY_ROUNDS] = "rounds",
    [OL_TALLY_LAST_ALIVE] = "last_alive",
    [OL_TALLY_SURVIVAL] = "survival",
    [OL_TALLY_LAST_SURVIVOR_BONUS] = "last_survivor_bonus",
    [OL_TALLY_BULLET_DAMAGE] = "bullet_damage",
    [OL_TALLY_BULLET_KILL_BONUS] = "bullet_kill_bonus",
    [OL_TALLY_RAM_DAMAGE] = "ram_damage",
    [OL_TALLY_RAM_KILL_BONUS] = "ram_kill_bonus",
    [OL_TALLY_FIRST_PLACES] = "first_places",
    [OL_TALLY_PLACES] = "sum_of_places",
    [OL_TALLY_SHOTS] = "shots",
    [OL_TALLY_HITS] = "hits",
    [OL_TALLY_FRIENDLY_HITS] = "friendly_hits",
    [OL_TALLY_DAMAGE_TAKEN] = "damage_taken",
    [OL_TALLY_WALL_HITS] = "wall_hits",
    [OL_TALLY_SKIPPED_TURNS] = "skipped_turns",
    [OL_TALLY_LONGEST_STILL] = "longest_still",
};

static void write_bot(cJSON *bot, const OlStanding *standing) {
    const OlSide *side = &standing->row->side;
    cJSON_AddStringToObject(bot, "name", side->name);
    cJSON_AddStringToObject(bot, "version", side->version);
    cJSON_AddBoolToObject(bot, "ours", side->ours);
    cJSON_AddBoolToObject(bot, "team", side->is_team);
    ol_add_estimate(bot, "share", standing->share);
    ol_add_estimate(bot, "ours_ratio", standing->ours_ratio);
    ol_add_estimate(bot, "last_alive_rate", standing->last_alive_rate);
    cJSON_AddItemToObject(bot, "mean_place", ol_figure(standing->mean_place));
    cJSON_AddItemToObject(bot, "hit_rate", ol_figure(standing->hit_rate));
    for (int i = 0; i < OL_TALLY_COUNT; i++) {
        cJSON_AddItemToObject(bot, TALLY_KEYS[i], ol_figure(standing->row->tallies[i]));
    }
}

// Its lists are in the order of "bots".
static void write_sample(cJSON *json, const OlSample *sample, const OlStanding *standings,
                         int row_count) {
    if (sample->seeded) {
        char seed[24]; // as text, since a JSON number cannot hold 64 bits
        snprintf(seed, sizeof seed, "%" PRIu64, sample->seed);
        cJSON_AddStringToObject(json, "seed", seed);
    }
    cJSON_AddNumberToObject(json, "rounds", sample->rounds);
    cJSON *scores = cJSON_AddArrayToObject(json, "scores");
    cJSON *last_alive = cJSON_AddArrayToObject(json, "last_alive");
    for (int i = 0; i < row_count; i++) {
        const int row = standings[i].index;
        const bool played = row < sample->outcome_count && sample->outcomes[row].played;
        cJSON_AddItemToArray(scores, ol_figure(played ? sample->outcomes[row].score : NAN));
        cJSON_AddItemToArray(last_alive,
                             ol_figure(played ? sample->outcomes[row].last_alive : NAN));
    }
}

cJSON *ol_stats_to_json(const OlStats *stats) {
    OlStanding *standings = ol_standings(stats);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", FORMAT);
    cJSON_AddStringToObject(json, "venue", stats->venue);
    cJSON_AddStringToObject(json, "game", stats->game);
    cJSON_AddStringToObject(json, "settings", stats->settings);
    cJSON_AddNumberToObject(json, "battles", stats->battle_count);
    cJSON_AddNumberToObject(json, "rounds", ol_ledger_rounds(stats));
    cJSON_AddNumberToObject(json, "turns", stats->turns);
    ol_add_estimate(json, "ours_to_field", ol_ours_to_field(stats));
    cJSON *bots = cJSON_AddArrayToObject(json, "bots");
    for (int i = 0; i < stats->row_count; i++) {
        write_bot(ol_json_append_object(bots), &standings[i]);
    }
    cJSON *battles = cJSON_AddArrayToObject(json, "per_battle");
    for (int i = 0; i < stats->battle_count; i++) {
        write_sample(ol_json_append_object(battles), &stats->battles[i], standings,
                     stats->row_count);
    }
    if (stats->battle_count == 1) {
        cJSON *blocks = cJSON_AddArrayToObject(json, "per_block");
        for (int i = 0; i < stats->block_count; i++) {
            write_sample(ol_json_append_object(blocks), &stats->blocks[i], standings,
                         stats->row_count);
        }
    }
    free(standings);
    return json;
}

bool ol_stats_save(const OlStats *stats, const char *path) {
    return ol_save_json(ol_stats_to_json(stats), path);
}

static void read_bot(OlJsonReader *reader, const cJSON *bot, OlStats *stats) {
    OlSide side = {.ours = ol_json_flag(reader, bot, "ours"),
                   .is_team = ol_json_flag(reader, bot, "team")};
    snprintf(side.name, sizeof side.name, "%s", ol_json_string(reader, bot, "name"));
    snprintf(side.version, sizeof side.version, "%s", ol_json_string(reader, bot, "version"));
    const int row = ol_ledger_add_row(stats, &side);
    for (int i = 0; i < OL_TALLY_COUNT; i++) {
        const bool unseen = i == OL_TALLY_SKIPPED_TURNS && !ol_json_field(bot, TALLY_KEYS[i]);
        stats->rows[row].tallies[i] =
            unseen ? NAN : ol_json_number(reader, bot, TALLY_KEYS[i], -MAX_FIGURE, MAX_FIGURE);
    }
}

static void read_sample(OlJsonReader *reader, const cJSON *json, OlSample *sample) {
    const char *seed = ol_json_optional_string(reader, json, "seed");
    sample->seeded = seed[0] != '\0';
    sample->seed = strtoull(seed, NULL, 10);
    sample->rounds = ol_json_int(reader, json, "rounds", 0, INT_MAX);
    const cJSON *scores = ol_json_array(reader, json, "scores");
    const cJSON *last_alive = ol_json_array(reader, json, "last_alive");
    if (cJSON_GetArraySize(scores) != sample->outcome_count ||
        cJSON_GetArraySize(last_alive) != sample->outcome_count) {
        ol_json_fail(reader, "scores", "or \"last_alive\" does not have one entry for each bot");
        return;
    }
    for (int i = 0; i < sample->outcome_count; i++) {
        const cJSON *score = cJSON_GetArrayItem(scores, i);
        if (cJSON_IsNumber(score) && fabs(score->valuedouble) <= MAX_FIGURE) {
            const int rounds = ol_json_as_int(reader, cJSON_GetArrayItem(last_alive, i),
                                              "last_alive", 0, sample->rounds);
            sample->outcomes[i] = (OlOutcome){true, score->valuedouble, rounds};
        } else if (!cJSON_IsNull(score)) {
            ol_json_fail(reader, "scores", "holds something that is not a score");
        }
    }
}

static void read_samples(OlJsonReader *reader, const cJSON *list, OlSample **samples, int *count,
                         int row_count) {
    for (const cJSON *item = list ? list->child : NULL; item && !reader->failed;
         item = item->next) {
        read_sample(reader, item, ol_ledger_add_sample(samples, count, row_count));
    }
}

static OlStats *read_stats(OlJsonReader *reader, const cJSON *json) {
    if (ol_json_int(reader, json, "format", 1, INT_MAX) > FORMAT) {
        ol_json_fail(reader, "format", "is of a later release");
    }
    OlStats *stats = ol_stats_create(ol_json_string(reader, json, "venue"));
    ol_stats_set_settings(stats, ol_json_string(reader, json, "settings"));
    snprintf(stats->game, sizeof stats->game, "%s", ol_json_string(reader, json, "game"));
    stats->turns = ol_json_number(reader, json, "turns", 0, MAX_FIGURE);
    const cJSON *bots = ol_json_array(reader, json, "bots");
    for (const cJSON *bot = bots ? bots->child : NULL; bot && !reader->failed; bot = bot->next) {
        read_bot(reader, bot, stats);
    }
    read_samples(reader, ol_json_array(reader, json, "per_battle"), &stats->battles,
                 &stats->battle_count, stats->row_count);
    read_samples(reader, ol_json_optional_array(reader, json, "per_block"), &stats->blocks,
                 &stats->block_count, stats->row_count);
    return stats;
}

OlStats *ol_stats_from_json(const cJSON *json, char *error, size_t error_size) {
    OlJsonReader reader = {0};
    OlStats *stats = read_stats(&reader, json);
    if (reader.failed) {
        snprintf(error, error_size, "it is not a run's statistics: %s", reader.problem);
        ol_stats_destroy(stats);
        return NULL;
    }
    return stats;
}
