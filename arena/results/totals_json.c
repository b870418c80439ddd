#include "totals_json.h"

#include "arena/system/memory.h"
#include "figures.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1 }; // raised when a field changes its meaning
enum { MAX_FAULTS = 1000000 };
#define MAX_FIGURE 1e15

static const char *const TALLY_KEYS[OL_TALLY_COUNT] = {
    [OL_TALLY_SCORE] = "score",
    [OL_TALLY_ROUNDS] = "rounds",
    [OL_TALLY_MISSED_ROUNDS] = "missed_rounds",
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
    [OL_TALLY_FRIENDLY_POINTS] = "friendly_points",
    [OL_TALLY_DAMAGE_TAKEN] = "damage_taken",
    [OL_TALLY_WALL_HITS] = "wall_hits",
    [OL_TALLY_SKIPPED_TURNS] = "skipped_turns",
    [OL_TALLY_LONGEST_STILL] = "longest_still",
};

static void write_bot(cJSON *bot, const OlStanding *standing) {
    const OlSide *side = &standing->row->side;
    cJSON_AddStringToObject(bot, "name", side->name);
    cJSON_AddStringToObject(bot, "version", side->version);
    cJSON_AddStringToObject(bot, "checksum", side->checksum);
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
    cJSON *faults = cJSON_AddArrayToObject(bot, "faults");
    for (OlFaultKind kind = 0; kind < OL_FAULT_KINDS; kind++) {
        const OlFaultCount *count = &standing->row->faults[kind];
        if (count->battles > 0) {
            cJSON *fault = ol_json_append_object(faults);
            cJSON_AddStringToObject(fault, "kind", ol_fault_name(kind));
            cJSON_AddNumberToObject(fault, "battles", count->battles);
            cJSON_AddStringToObject(fault, "cause", count->cause);
        }
    }
}

void ol_json_add_seed(cJSON *object, uint64_t seed) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    cJSON_AddStringToObject(object, "seed", text);
}

// How rows are listed in "bots".
typedef struct Listing {
    const OlStanding *standings;
    int count;
    int *places; // by row; NULL if a battle's lists have an entry for every bot
} Listing;

static void write_sample(cJSON *json, const OlSample *sample, const Listing *listing) {
    if (sample->seeded) {
        ol_json_add_seed(json, sample->seed);
    }
    cJSON_AddNumberToObject(json, "rounds", sample->rounds);
    cJSON *bots = listing->places ? cJSON_AddArrayToObject(json, "bots") : NULL;
    cJSON *scores = cJSON_AddArrayToObject(json, "scores");
    cJSON *last_alive = cJSON_AddArrayToObject(json, "last_alive");
    for (int i = 0; i < (listing->places ? sample->outcome_count : listing->count); i++) {
        const OlOutcome *outcome = listing->places
                                       ? &sample->outcomes[i]
                                       : ol_sample_outcome(sample, listing->standings[i].index);
        if (listing->places) {
            cJSON_AddItemToArray(bots, ol_figure(listing->places[outcome->row]));
        }
        cJSON_AddItemToArray(scores, ol_figure(outcome ? outcome->score : NAN));
        cJSON_AddItemToArray(last_alive, ol_figure(outcome ? outcome->last_alive : NAN));
    }
    if (listing->places && sample->outlived) {
        cJSON_AddItemToObject(
            json, "outlived",
            cJSON_CreateDoubleArray(sample->outlived, ol_pair_count(sample->outcome_count)));
    }
}

static void write_samples(cJSON *list, OlSamples samples, const Listing *listing) {
    for (int i = 0; i < samples.count; i++) {
        write_sample(ol_json_append_object(list), &samples.items[i], listing);
    }
}

cJSON *ol_totals_to_json(const OlTotals *totals, const OlStanding *standings, bool short_lists) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", FORMAT);
    cJSON_AddStringToObject(json, "venue", totals->venue);
    cJSON_AddStringToObject(json, "game", totals->game);
    cJSON_AddStringToObject(json, "settings", totals->settings);
    cJSON_AddNumberToObject(json, "battles", totals->battles.count);
    cJSON_AddNumberToObject(json, "rounds", ol_totals_rounds(totals));
    cJSON_AddNumberToObject(json, "turns", totals->turns);
    ol_add_estimate(json, "ours_to_field", ol_ours_to_field(totals));
    cJSON *bots = cJSON_AddArrayToObject(json, "bots");
    int *places = ol_array(totals->row_count, sizeof *places);
    for (int i = 0; i < totals->row_count; i++) {
        write_bot(ol_json_append_object(bots), &standings[i]);
        places[standings[i].index] = i;
    }
    const Listing listing = {standings, totals->row_count, short_lists ? places : NULL};
    write_samples(cJSON_AddArrayToObject(json, "per_battle"), totals->battles, &listing);
    if (totals->battles.count == 1) {
        write_samples(cJSON_AddArrayToObject(json, "per_block"), totals->blocks, &listing);
    }
    free(places);
    return json;
}

static void read_faults(OlJsonReader *reader, const cJSON *faults, OlRow *row) {
    for (const cJSON *fault = faults ? faults->child : NULL; fault; fault = fault->next) {
        for (OlFaultKind kind = 0; kind < OL_FAULT_KINDS; kind++) {
            if (strcmp(ol_json_string(reader, fault, "kind"), ol_fault_name(kind)) == 0) {
                OlFaultCount *count = &row->faults[kind];
                count->battles = ol_json_int(reader, fault, "battles", 1, MAX_FAULTS);
                snprintf(count->cause, sizeof count->cause, "%s",
                         ol_json_string(reader, fault, "cause"));
            }
        }
    }
}

static void read_bot(OlJsonReader *reader, const cJSON *bot, OlTotals *totals) {
    OlSide side = {.ours = ol_json_flag(reader, bot, "ours"),
                   .is_team = ol_json_flag(reader, bot, "team")};
    snprintf(side.name, sizeof side.name, "%s", ol_json_string(reader, bot, "name"));
    snprintf(side.version, sizeof side.version, "%s", ol_json_string(reader, bot, "version"));
    snprintf(side.checksum, sizeof side.checksum, "%s",
             ol_json_optional_string(reader, bot, "checksum"));
    const int row = ol_totals_add_row(totals, &side);
    totals->rows[row].tallies[OL_TALLY_SKIPPED_TURNS] = NAN;
    totals->rows[row].tallies[OL_TALLY_FRIENDLY_POINTS] = side.is_team ? NAN : 0;
    for (int i = 0; i < OL_TALLY_COUNT; i++) {
        const bool optional = i == OL_TALLY_SKIPPED_TURNS || i == OL_TALLY_MISSED_ROUNDS ||
                              i == OL_TALLY_FRIENDLY_POINTS;
        if (!optional || ol_json_field(bot, TALLY_KEYS[i])) {
            totals->rows[row].tallies[i] =
                ol_json_number(reader, bot, TALLY_KEYS[i], -MAX_FIGURE, MAX_FIGURE);
        }
    }
    read_faults(reader, ol_json_optional_array(reader, bot, "faults"), &totals->rows[row]);
}

static void read_outlived(OlJsonReader *reader, const cJSON *list, OlSample *sample) {
    const int pairs = ol_pair_count(sample->outcome_count);
    bool sound = sample->outcome_count > 2 && cJSON_GetArraySize(list) == pairs;
    double *rounds = sample->outlived = sound ? ol_array(pairs, sizeof *rounds) : NULL;
    for (const cJSON *item = list->child; item && sound; item = item->next, rounds++) {
        *rounds = cJSON_GetNumberValue(item);
        sound = *rounds >= 0 && *rounds <= sample->rounds;
    }
    if (!sound) {
        ol_json_fail(reader, "outlived", "does not have a number of rounds for each pair");
    }
}

static void read_sample(OlJsonReader *reader, const cJSON *json, OlSamples *samples,
                        int row_count) {
    const cJSON *bots = ol_json_optional_array(reader, json, "bots");
    const cJSON *scores = ol_json_array(reader, json, "scores");
    const cJSON *last_alive = ol_json_array(reader, json, "last_alive");
    const int count = bots ? cJSON_GetArraySize(bots) : row_count;
    if (cJSON_GetArraySize(scores) != count || cJSON_GetArraySize(last_alive) != count) {
        ol_json_fail(reader, "scores", "or \"last_alive\" does not have one entry for each bot");
        return;
    }
    OlSample *sample = ol_samples_add(samples, count);
    const char *seed = ol_json_optional_string(reader, json, "seed");
    sample->seeded = seed[0] != '\0';
    sample->seed = strtoull(seed, NULL, 10);
    sample->rounds = ol_json_int(reader, json, "rounds", 0, INT_MAX);
    sample->outcome_count = 0;
    for (int i = 0; i < count; i++) {
        const cJSON *score = cJSON_GetArrayItem(scores, i);
        const int row =
            bots ? ol_json_as_int(reader, cJSON_GetArrayItem(bots, i), "bots", 0, row_count - 1)
                 : i;
        if (ol_sample_outcome(sample, row)) {
            ol_json_fail(reader, "bots", "has one bot twice in a battle");
        } else if (cJSON_IsNumber(score) && fabs(score->valuedouble) <= MAX_FIGURE) {
            const int rounds = ol_json_as_int(reader, cJSON_GetArrayItem(last_alive, i),
                                              "last_alive", 0, sample->rounds);
            sample->outcomes[sample->outcome_count++] =
                (OlOutcome){row, score->valuedouble, rounds};
        } else if (!cJSON_IsNull(score)) {
            ol_json_fail(reader, "scores", "holds something that is not a score");
        }
    }
    if (ol_json_optional_array(reader, json, "outlived")) {
        read_outlived(reader, ol_json_field(json, "outlived"), sample);
    }
}

static void read_samples(OlJsonReader *reader, const cJSON *list, OlSamples *samples,
                         int row_count) {
    for (const cJSON *item = list ? list->child : NULL; item && !reader->failed;
         item = item->next) {
        read_sample(reader, item, samples, row_count);
    }
}

OlTotals ol_totals_from_json(OlJsonReader *reader, const cJSON *json) {
    if (ol_json_int(reader, json, "format", 1, INT_MAX) > FORMAT) {
        ol_json_fail(reader, "format", "is of a later release");
    }
    const char *venue = ol_json_string(reader, json, "venue");
    OlTotals totals = ol_totals_create(venue, ol_json_string(reader, json, "settings"));
    snprintf(totals.game, sizeof totals.game, "%s", ol_json_string(reader, json, "game"));
    totals.turns = ol_json_number(reader, json, "turns", 0, MAX_FIGURE);
    const cJSON *bots = ol_json_array(reader, json, "bots");
    for (const cJSON *bot = bots ? bots->child : NULL; bot && !reader->failed; bot = bot->next) {
        read_bot(reader, bot, &totals);
    }
    read_samples(reader, ol_json_array(reader, json, "per_battle"), &totals.battles,
                 totals.row_count);
    read_samples(reader, ol_json_optional_array(reader, json, "per_block"), &totals.blocks,
                 totals.row_count);
    return totals;
}
