#include "battle.h"

#include "arena/common/chance.h"
#include "arena/common/memory.h"
#include "arena/engine/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Table {
    const OlSimBattle *battle;
    OlEngine *engine;
    OlBrain *brains[OL_MAX_BOTS]; // by seat
    OlCommand command;
    OlEvent *events; // an observation's, without the deaths
    int event_capacity;
} Table;

static void put_setting(OlSetting storage[OL_MAX_PARAMS], int *count, OlSetting setting) {
    int slot = 0;
    while (slot < *count && strcmp(storage[slot].key, setting.key) != 0) {
        slot++;
    }
    if (slot < OL_MAX_PARAMS) {
        storage[slot] = setting;
        *count += slot == *count;
    }
}

OlPlayer ol_variant_player(const OlVariant *variant, const OlEntrant *entrant,
                           OlSetting storage[OL_MAX_PARAMS]) {
    if (entrant->side != 0) {
        return entrant->player;
    }
    int count = 0;
    for (int i = 0; !variant->brain && i < entrant->player.settings.count; i++) {
        put_setting(storage, &count, entrant->player.settings.items[i]);
    }
    for (int i = 0; i < variant->settings.count; i++) {
        put_setting(storage, &count, variant->settings.items[i]);
    }
    return (OlPlayer){variant->brain ? variant->brain : entrant->player.brain, {storage, count}};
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
    snprintf(bot.version, sizeof bot.version, "%s", OUTLAST_VERSION);
    return bot;
}

// As on a server, neither a bot's id nor its place in the order of play follows from the line-up:
// the order decides shared kills, and would otherwise favour the same bot in every battle.
static void start_game(Table *table, OlRecordSink sink) {
    const OlSimBattle *battle = table->battle;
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
    table->engine = ol_must(ol_engine_create(&record, ol_random_bits(&random)));
    free(listed);

    for (int i = 0; i < count; i++) {
        OlGame game;
        ol_engine_describe(table->engine, seats[i], &game);
        OlSetting storage[OL_MAX_PARAMS];
        const OlPlayer player = ol_variant_player(&battle->ours, &entrants[i], storage);
        const uint64_t seed = ol_random_bits(&random) + (entrants[i].side ? 0 : battle->ours.dice);
        table->brains[seats[i]] =
            ol_must(ol_brain_create(player.brain, &game, player.settings, seed));
    }
}

static OlObservation without_deaths(Table *table, OlObservation observation) {
    if (observation.event_count > table->event_capacity) {
        free(table->events);
        table->event_capacity = observation.event_count;
        table->events = ol_array(table->event_capacity, sizeof *table->events);
    }
    int kept = 0;
    for (int i = 0; i < observation.event_count; i++) {
        if (observation.events[i].type != OL_EVENT_BOT_DEATH) {
            table->events[kept++] = observation.events[i];
        }
    }
    observation.events = table->events;
    observation.event_count = kept;
    return observation;
}

static void consult(Table *table, int seat) {
    const OlObservation *observation = ol_engine_observe(table->engine, seat);
    if (!observation) {
        return;
    }
    const bool alive = ol_engine_alive(table->engine, seat);
    if (table->battle->hide_deaths) {
        const OlObservation told = without_deaths(table, *observation);
        if (alive || told.event_count + told.scan_count > 0) {
            ol_brain_observe(table->brains[seat], &told);
        }
    } else {
        ol_brain_observe(table->brains[seat], observation);
    }
    if (alive) {
        ol_brain_decide(table->brains[seat], &table->command);
        ol_engine_command(table->engine, seat, &table->command);
    }
}

bool ol_sim_play(const OlSimBattle *battle, OlRecordSink sink, const atomic_bool *stop) {
    Table *table = ol_array(1, sizeof *table);
    table->battle = battle;
    start_game(table, sink);
    OlProgress progress = OL_ROUND_GOES_ON;
    while (progress != OL_GAME_ENDED && !atomic_load_explicit(stop, memory_order_relaxed)) {
        progress = ol_engine_play_turn(table->engine);
        sink.turn_played(sink.context, ol_engine_record(table->engine));
        for (int seat = 0; seat < battle->lineup->count; seat++) {
            consult(table, seat);
        }
        if (progress != OL_ROUND_GOES_ON) {
            sink.round_ended(sink.context, ol_engine_results(table->engine));
        }
    }
    if (progress == OL_GAME_ENDED) {
        sink.game_ended(sink.context, ol_engine_results(table->engine));
    }
    for (int seat = 0; seat < battle->lineup->count; seat++) {
        ol_brain_destroy(table->brains[seat]);
    }
    ol_engine_destroy(table->engine);
    free(table->events);
    free(table);
    return progress == OL_GAME_ENDED;
}
