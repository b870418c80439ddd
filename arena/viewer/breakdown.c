#include "breakdown.h"

#include "arena/results/figures.h"

enum { BANDS = 5 };
static const double DISTANCE_BANDS[BANDS - 1] = {150, 300, 450, 600};
static const double POWER_BANDS[BANDS - 1] = {0.5, 1, 2, 2.5};

void ol_add_bands(cJSON *game) {
    cJSON_AddItemToObject(game, "distanceBands",
                          cJSON_CreateDoubleArray(DISTANCE_BANDS, BANDS - 1));
    cJSON_AddItemToObject(game, "powerBands", cJSON_CreateDoubleArray(POWER_BANDS, BANDS - 1));
}

static cJSON *hit_rates(const OlBotSummary *bot, bool by_power) {
    const double *ends = by_power ? POWER_BANDS : DISTANCE_BANDS;
    int shots[BANDS] = {0}, hits[BANDS] = {0};
    for (int i = 0; i < bot->shot_count; i++) {
        const OlBulletPath *shot = &bot->shots[i];
        int band = 0;
        while (band < BANDS - 1 && (by_power ? shot->power : shot->distance) > ends[band]) {
            band++;
        }
        shots[band]++;
        hits[band] += shot->hit_enemy;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "shots", cJSON_CreateIntArray(shots, BANDS));
    cJSON_AddItemToObject(json, "hits", cJSON_CreateIntArray(hits, BANDS));
    return json;
}

static void add_figure(cJSON *object, const char *key, double value) {
    cJSON_AddItemToObject(object, key, ol_figure(value));
}

cJSON *ol_breakdown(const OlRoundSummary *summary, int index) {
    const OlBotSummary *bot = &summary->bots[index];
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "byDistance", hit_rates(bot, false));
    cJSON_AddItemToObject(json, "byPower", hit_rates(bot, true));
    cJSON *hit_by = cJSON_AddArrayToObject(json, "hitBy");
    for (int shooter = 0; shooter < summary->roster.bot_count; shooter++) {
        if (bot->taken[shooter].hits > 0) {
            cJSON *row = ol_json_append_object(hit_by);
            add_figure(row, "bot", shooter);
            add_figure(row, "hits", bot->taken[shooter].hits);
            add_figure(row, "damage", bot->taken[shooter].damage);
            add_figure(row, "distance", round(bot->taken[shooter].distance));
        }
    }
    cJSON *energy = cJSON_AddObjectToObject(json, "energy");
    add_figure(energy, "gained", bot->budget.gained);
    add_figure(energy, "fired", bot->budget.fired);
    add_figure(energy, "bullets", bot->budget.bullets);
    add_figure(energy, "walls", bot->budget.walls);
    add_figure(energy, "collisions", bot->budget.collisions);
    add_figure(energy, "other", bot->budget.other);
    add_figure(json, "wallHits", bot->wall_hits);
    add_figure(json, "skippedTurns", bot->skipped_turns);
    add_figure(json, "lastTurn", bot->last_turn);
    cJSON_AddBoolToObject(json, "died", bot->died);
    add_figure(json, "killer", ol_summary_killer(bot));
    add_figure(json, "killDistance", round(bot->kill_distance));
    return json;
}
