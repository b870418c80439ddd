#include "battle.h"

#include "arena/engine/engine.h"
#include "arena/system/arguments.h"
#include "arena/system/chance.h"
#include "arena/system/memory.h"
#include "bot/weights_file.h"
#include "strategy/core/settings.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Simulation {
    const OlSimBattle *battle;
    OlEngine *engine;
    OlBrain *brains[OL_MAX_BOTS]; // by seat
    OlCommand command;
    OlEvent *events; // an observation's, without the deaths
    int event_capacity;
} Simulation;

OlPlayer ol_variant_player(const OlVariant *variant, const OlEntrant *entrant,
                           OlSetting storage[OL_MAX_PARAMS]) {
    if (entrant->side != 0) {
        return entrant->player;
    }
    OlPlayer player = variant->brain ? (OlPlayer){.brain = variant->brain} : entrant->player;
    const OlSettings lists[] = {player.settings, variant->settings};
    player.settings = (OlSettings){storage, 0};
    for (int list = 0; list < 2; list++) {
        for (int i = 0; i < lists[list].count; i++) {
            char error[256];
            if (!ol_settings_put(storage, &player.settings.count, lists[list].items[i], error,
                                 sizeof error)) {
                ol_die(OL_EXIT_BAD_USAGE, "%s", error);
            }
        }
    }
    if (variant->weights) {
        player.weights = variant->weights;
        player.weights_path = variant->weights_path;
    }
    return player;
}

static OlParticipant participant(const OlSimBattle *battle, const OlEntrant *entrant, int id) {
    const bool in_team = entrant->team_name[0] != '\0';
    OlParticipant bot = {.id = id,
                         .team_id = in_team ? OL_MAX_BOTS + 1 + entrant->side : OL_NO_TEAM,
                         .ours = entrant->side == 0,
                         .skips_visible = true};
    const OlBrainType *swapped = bot.ours ? battle->ours.brain : NULL;
    snprintf(bot.name, sizeof bot.name, "%s", swapped ? swapped->name : entrant->name);
    snprintf(bot.team_name, sizeof bot.team_name, "%s",
             swapped && in_team ? swapped->name : entrant->team_name);
    // Other weights make another version, so that runs with different ones do not merge.
    OlSetting storage[OL_MAX_PARAMS];
    const OlWeights *weights = ol_variant_player(&battle->ours, entrant, storage).weights;
    char checksum[OL_CHECKSUM_BYTES] = "";
    if (weights) {
        ol_weights_checksum(weights, checksum);
    }
    snprintf(bot.version, sizeof bot.version, "%s%s%s", OUTLAST_VERSION, weights ? "+" : "",
             checksum);
    return bot;
}

// As on a server, neither a bot's id nor its place in the order of play follows from the line-up:
// the order decides shared kills, and would otherwise favour the same bot in every battle.
static void start_game(Simulation *simulation, OlRecordSink sink) {
    const OlSimBattle *battle = simulation->battle;
    const OlEntrant *entrants = battle->lineup->entrants;
    const int count = battle->lineup->count;
    OlRandom random = {battle->seed};
    int ids[OL_MAX_BOTS], seats[OL_MAX_BOTS];
    ol_shuffle(ids, count, &random);
    ol_shuffle(seats, count, &random);

    OlParticipant *listed = ol_array(2 * count, sizeof *listed), *seated = listed + count;
    for (int i = 0; i < count; i++) {
        listed[i] = seated[seats[i]] = participant(battle, &entrants[i], ids[i] + 1);
    }
    OlGameRecord record = {.rules = battle->rules,
                           .rounds = battle->rounds,
                           .turn_timeout_us = battle->turn_timeout_us,
                           .participants = listed,
                           .participant_count = count};
    snprintf(record.game_type, sizeof record.game_type, "%s", battle->game_type);
    sink.game_started(sink.context, &record);
    record.participants = seated;
    simulation->engine = ol_must(ol_engine_create(&record, ol_random_bits(&random)));
    free(listed);

    for (int i = 0; i < count; i++) {
        OlGame game;
        ol_engine_describe(simulation->engine, seats[i], &game);
        OlSetting storage[OL_MAX_PARAMS];
        const OlPlayer player = ol_variant_player(&battle->ours, &entrants[i], storage);
        game.weights = player.weights;
        const uint64_t seed =
            ol_random_bits(&random) + (entrants[i].side ? 0 : battle->ours.seed_offset);
        simulation->brains[seats[i]] =
            ol_must(ol_brain_create(player.brain, &game, player.settings, seed));
    }
}

static OlObservation without_deaths(Simulation *simulation, OlObservation observation) {
    if (observation.event_count > simulation->event_capacity) {
        free(simulation->events);
        simulation->event_capacity = observation.event_count;
        simulation->events = ol_array(simulation->event_capacity, sizeof *simulation->events);
    }
    int kept = 0;
    for (int i = 0; i < observation.event_count; i++) {
        if (observation.events[i].type != OL_EVENT_BOT_DEATH) {
            simulation->events[kept++] = observation.events[i];
        }
    }
    observation.events = simulation->events;
    observation.event_count = kept;
    return observation;
}

static void run_brain(Simulation *simulation, int seat) {
    const OlObservation *observation = ol_engine_observe(simulation->engine, seat);
    if (!observation) {
        return;
    }
    const bool alive = ol_engine_alive(simulation->engine, seat);
    if (simulation->battle->hide_deaths) {
        const OlObservation told = without_deaths(simulation, *observation);
        if (alive || told.event_count + told.scan_count > 0) {
            ol_brain_observe(simulation->brains[seat], &told);
        }
    } else {
        ol_brain_observe(simulation->brains[seat], observation);
    }
    if (alive) {
        ol_brain_decide(simulation->brains[seat], &simulation->command);
        ol_engine_command(simulation->engine, seat, &simulation->command);
    }
}

bool ol_sim_play(const OlSimBattle *battle, OlRecordSink sink, const atomic_bool *stop) {
    Simulation *simulation = ol_array(1, sizeof *simulation);
    simulation->battle = battle;
    start_game(simulation, sink);
    OlProgress progress = OL_ROUND_GOES_ON;
    while (progress != OL_GAME_ENDED && !atomic_load_explicit(stop, memory_order_relaxed)) {
        progress = ol_engine_play_turn(simulation->engine);
        sink.turn_played(sink.context, ol_engine_record(simulation->engine));
        for (int seat = 0; seat < battle->lineup->count; seat++) {
            run_brain(simulation, seat);
        }
        if (progress != OL_ROUND_GOES_ON) {
            sink.round_ended(sink.context, ol_engine_results(simulation->engine));
        }
    }
    if (progress == OL_GAME_ENDED) {
        sink.game_ended(sink.context, ol_engine_results(simulation->engine));
    }
    for (int seat = 0; seat < battle->lineup->count; seat++) {
        ol_brain_destroy(simulation->brains[seat]);
    }
    ol_engine_destroy(simulation->engine);
    free(simulation->events);
    free(simulation);
    return progress == OL_GAME_ENDED;
}
