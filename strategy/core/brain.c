#include <outlast/brain.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct OlBrain {
    const OlBrainType *type;
    void *state;
    bool has_news;                     // an observation came since the last decision
    uint32_t colours[OL_COLOUR_COUNT]; // as it left them in its last command
};

// The brain's defaults overridden by the user's settings, one per key, kept in `storage`.
static OlSettings merge(const OlBrainType *type, OlSettings settings,
                        OlSetting storage[OL_MAX_PARAMS]) {
    int count = 0;
    for (int i = 0; i < type->defaults.count + settings.count; i++) {
        const OlSetting setting = i < type->defaults.count
                                      ? type->defaults.items[i]
                                      : settings.items[i - type->defaults.count];
        int slot = 0;
        while (slot < count && strcmp(storage[slot].key, setting.key) != 0) {
            slot++;
        }
        if (slot < OL_MAX_PARAMS) {
            storage[slot] = setting;
            count += slot == count;
        }
    }
    return (OlSettings){storage, count};
}

int ol_brain_params(const OlBrainType *type, OlSettings settings, OlParam params[OL_MAX_PARAMS]) {
    OlSetting storage[OL_MAX_PARAMS];
    const OlSettings merged = merge(type, settings, storage);
    int count = 0;
    for (int index = 0; type->param_table; index++) {
        const OlParam *param = type->param_table(merged, index);
        if (!param) {
            break;
        }
        for (; param->name && count < OL_MAX_PARAMS; param++) {
            params[count] = *param;
            params[count++].initial = ol_param_value(param, type->defaults);
        }
    }
    return count;
}

bool ol_brain_check(const OlBrainType *type, OlSettings settings, char *error, size_t error_size) {
    OlParam params[OL_MAX_PARAMS];
    const int count = ol_brain_params(type, settings, params);
    for (int i = 0; i < settings.count; i++) {
        const OlSetting setting = settings.items[i];
        int found = 0;
        while (found < count && strcmp(params[found].name, setting.key) != 0) {
            found++;
        }
        if (found == count) {
            snprintf(error, error_size, "the brain %s has no parameter \"%s\"", type->name,
                     setting.key);
            return false;
        }
        double value = 0;
        if (!ol_param_parse(&params[found], setting.value, &value)) {
            char range[256];
            ol_param_format_range(&params[found], range, sizeof range);
            snprintf(error, error_size, "%s cannot be \"%s\"; it takes %s", setting.key,
                     setting.value, range);
            return false;
        }
    }
    return true;
}

bool ol_brain_check_weights(const OlBrainType *type, const OlWeights *weights, char *error,
                            size_t error_size) {
    if (!type->check_weights) {
        snprintf(error, error_size, "the brain %s takes no weights", type->name);
        return false;
    }
    return type->check_weights(weights, error, error_size);
}

OlBrain *ol_brain_create(const OlBrainType *type, const OlGame *game, OlSettings settings,
                         uint64_t seed) {
    assert(game->teammate_count >= 0 && game->teammate_count <= OL_MAX_BOTS);
    OlBrain *brain = malloc(sizeof *brain);
    if (!brain) {
        return NULL;
    }
    OlSetting storage[OL_MAX_PARAMS];
    OlGame told = *game;
    told.droid |= type->droid;
    *brain =
        (OlBrain){.type = type, .state = type->create(&told, merge(type, settings, storage), seed)};
    if (!brain->state) {
        free(brain);
        return NULL;
    }
    return brain;
}

void ol_brain_destroy(OlBrain *brain) {
    if (brain) {
        brain->type->destroy(brain->state);
        free(brain);
    }
}

void ol_brain_observe(OlBrain *brain, const OlObservation *observation) {
    assert(observation->scan_count >= 0 && observation->event_count >= 0 &&
           observation->bullet_count >= 0 && observation->message_count >= 0);
    brain->type->observe(brain->state, observation);
    brain->has_news = true;
}

static double finite_or_zero(double value) { return isfinite(value) ? value : 0; }

void ol_brain_decide(OlBrain *brain, OlCommand *command) {
    ol_command_clear(command);
    memcpy(command->colours, brain->colours, sizeof brain->colours);
    if (!brain->has_news) {
        return;
    }
    brain->has_news = false;
    brain->type->decide(brain->state, command);
    assert(command->message_count >= 0 && command->message_count <= OL_MAX_MESSAGES);
    assert(command->shape_count >= 0 && command->shape_count <= OL_MAX_SHAPES);
    memcpy(brain->colours, command->colours, sizeof brain->colours);
    command->target_speed = finite_or_zero(command->target_speed);
    command->body_turn = finite_or_zero(command->body_turn);
    command->gun_turn = finite_or_zero(command->gun_turn);
    command->radar_turn = finite_or_zero(command->radar_turn);
    // The server would fire 3 and still charge what was asked.
    command->fire_power = ol_clamp(finite_or_zero(command->fire_power), 0, OL_MAX_POWER);
}

void ol_brain_end_round(OlBrain *brain, const OlOwnResults *results) {
    if (brain->type->round_ended) {
        brain->type->round_ended(brain->state, results);
    }
}

void ol_brain_end_game(OlBrain *brain, const OlOwnResults *results) {
    if (brain->type->game_ended) {
        brain->type->game_ended(brain->state, results);
    }
}
