#include "tests/client/probe.h"

#include <outlast/random.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Probe {
    double speed, observe_crash, decide_crash;
    OlOwnResults round, result;
    int ends;
    OlGame game;
    OlRandom random;
    OlObservation last; // only its counts are still good
    int ticks, skips;
} Probe;

static const OlParam PARAMS[] = {
    OL_NUMBER("probe", Probe, speed, 1, 0, 8, "how fast"),
    OL_NUMBER("probe", Probe, observe_crash, 0, 0, 9, "the turn on which observe aborts"),
    OL_NUMBER("probe", Probe, decide_crash, 0, 0, 9, "the same for decide"),
    {0},
};

static const OlParam *param_table(OlSettings settings, int index) {
    (void)settings;
    return index == 0 ? PARAMS : NULL;
}

static void *create(const OlGame *game, OlSettings settings, uint64_t seed) {
    Probe *probe = malloc(sizeof *probe);
    if (probe) {
        *probe = (Probe){.game = *game, .random = {seed}};
        ol_params_load(PARAMS, settings, probe);
    }
    return probe;
}

static void observe(void *state, const OlObservation *observation) {
    Probe *probe = state;
    probe->last = *observation;
    probe->ticks++;
    if (observation->turn == probe->observe_crash) {
        abort();
    }
    for (int i = 0; i < observation->event_count; i++) {
        probe->skips += observation->events[i].type == OL_EVENT_SKIPPED_TURN;
    }
}

static void decide(void *state, OlCommand *command) {
    Probe *probe = state;
    const OlRules *rules = &probe->game.rules;
    char line[OL_LOG_BYTES];
    snprintf(line, sizeof line,
             "ticks=%d at=%d:%d me=%d arena=%g cooling=%g scans=%d skips=%d unconfirmed=%d",
             probe->ticks, probe->last.round, probe->last.turn, probe->game.my_id, rules->width,
             rules->cooling_rate, probe->last.scan_count, probe->skips, rules->unconfirmed);
    ol_command_log(command, line);
    if (probe->game.weights) {
        snprintf(line, sizeof line, "weight=%g", probe->game.weights->tensors[0].values[0]);
        ol_command_log(command, line);
    }
    if (probe->last.turn == probe->decide_crash) {
        abort();
    }
    if (probe->ends > 0) {
        snprintf(line, sizeof line, "ends=%d round=%d:%g survival=%g game=%g", probe->ends,
                 probe->round.round, probe->round.score, probe->round.survival,
                 probe->result.score);
        ol_command_log(command, line);
    }
    if (probe->game.teammate_count > 0) {
        ol_command_send(command, OL_NOBODY, "outlast1 1 1 -1");
        ol_command_send(command, OL_NOBODY, "hello");
    }
    command->target_speed = probe->speed;
    command->body_turn = ol_random_between(&probe->random, -1, 1);
}

static void round_ended(void *state, const OlOwnResults *results) {
    Probe *probe = state;
    probe->round = *results;
    probe->ends++;
}

static void game_ended(void *state, const OlOwnResults *results) {
    Probe *probe = state;
    probe->result = *results;
    probe->ends++;
}

static bool check_weights(const OlWeights *weights, char *error, size_t error_size) {
    snprintf(error, error_size, "there is no value");
    return weights->count > 0 && weights->tensors[0].columns > 0;
}

const OlBrainType PROBE = {.name = "probe",
                           .create = create,
                           .observe = observe,
                           .decide = decide,
                           .destroy = free,
                           .param_table = param_table,
                           .check_weights = check_weights,
                           .round_ended = round_ended,
                           .game_ended = game_ended};
