#include "simulation.h"

#include "arena/engine/engine.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "protocol/drawing.h"
#include "protocol/host/parts.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { BATTLE_MB = 64, OPAQUE = 0xFF };

typedef struct Simulation {
    const OlSimulatedGame *game;
    int bot_count;
    OlEngine *engine;
    OlBrain *brains[OL_MAX_BOTS]; // by seat
    OlCommand command;
    OlBotDisplay displays[OL_MAX_BOTS]; // by id - 1; they own their drawings
    bool displaying;                    // some brain has chosen a colour or drawn
    OlEvent *events;                    // an observation's, without the deaths
    int event_capacity;
} Simulation;

// A bot of a battle.
typedef struct Member {
    const OlEntrant *entrant;
    const OlPlayer *player;
    int side;
} Member;

static int list_members(const OlBattle *battle, Member members[OL_MAX_BOTS]) {
    int count = 0;
    for (int side = 0; side < battle->side_count; side++) {
        const OlEntrant *entrant = battle->sides[side];
        assert(entrant->brains && count + entrant->bot_count <= OL_MAX_BOTS);
        for (int i = 0; i < entrant->bot_count; i++) {
            members[count++] = (Member){entrant, &entrant->brains[i], side};
        }
    }
    return count;
}

static OlParticipant participant(Member member, int id) {
    const bool in_team = member.entrant->bot_count > 1;
    OlParticipant bot = {.id = id,
                         .team_id = in_team ? OL_MAX_BOTS + 1 + member.side : OL_NO_TEAM,
                         .skips_visible = true,
                         .droid = member.player->brain->droid};
    ol_copy_name(bot.name, member.player->name);
    ol_copy_name(bot.version, member.entrant->version);
    ol_copy_name(bot.team_name, in_team ? member.entrant->name : "");
    ol_label_participant(member.entrant, &bot);
    return bot;
}

// As on a server, neither a bot's id nor its place in the order of play follows from the line-up:
// the order decides shared kills, and would otherwise favour the same bot in every battle.
static void start_game(Simulation *simulation, const OlBattle *battle, OlRecordSink sink) {
    Member members[OL_MAX_BOTS];
    const int count = simulation->bot_count = list_members(battle, members);
    OlRandom random = {battle->seed};
    int ids[OL_MAX_BOTS], seats[OL_MAX_BOTS];
    ol_shuffle(ids, count, &random);
    ol_shuffle(seats, count, &random);

    OlParticipant *listed = ol_array(2 * count, sizeof *listed), *seated = listed + count;
    for (int i = 0; i < count; i++) {
        listed[i] = seated[seats[i]] = participant(members[i], ids[i] + 1);
    }
    OlGameRecord record = {.rules = simulation->game->rules,
                           .rounds = battle->rounds,
                           .turn_timeout_us = simulation->game->turn_timeout_us,
                           .participants = listed,
                           .participant_count = count};
    snprintf(record.game_type, sizeof record.game_type, "%s", simulation->game->type);
    sink.game_started(sink.context, &record);
    record.participants = seated;
    simulation->engine = ol_must(ol_engine_create(&record, ol_random_bits(&random)));
    free(listed);

    for (int i = 0; i < count; i++) {
        OlGame game;
        ol_engine_describe(simulation->engine, seats[i], &game);
        const OlPlayer *player = members[i].player;
        game.weights = player->weights;
        if (player->brain->droid) {
            ol_engine_make_droid(simulation->engine, seats[i]);
        }
        const uint64_t seed = ol_random_bits(&random) + members[i].entrant->seed_offset;
        simulation->brains[seats[i]] =
            ol_must(ol_brain_create(player->brain, &game, ol_player_settings(player), seed));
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

// As on a server, it shows on the turn after the command.
static void keep_display(Simulation *simulation, int seat) {
    static const uint32_t UNPAINTED[OL_COLOUR_COUNT];
    const OlCommand *command = &simulation->command;
    simulation->displaying |=
        simulation->game->drawing || memcmp(command->colours, UNPAINTED, sizeof UNPAINTED) != 0;
    if (simulation->displaying) {
        OlBotDisplay *display =
            &simulation->displays[ol_engine_wire_bot(simulation->engine, seat).id - 1];
        for (int part = 0; part < OL_COLOUR_COUNT; part++) {
            display->colours[part] = command->colours[part] ? command->colours[part] | OPAQUE : 0;
        }
        free((char *)display->drawing);
        display->drawing = simulation->game->drawing ? ol_drawing_to_svg(command) : NULL;
    }
}

static void run_brain(Simulation *simulation, int seat) {
    const OlObservation *observation = ol_engine_observe(simulation->engine, seat);
    if (!observation) {
        return;
    }
    const bool alive = ol_engine_alive(simulation->engine, seat);
    const bool hide_deaths = simulation->game->hide_deaths;
    OlObservation told = hide_deaths ? without_deaths(simulation, *observation) : *observation;
    told.drawing = simulation->game->drawing;
    if (alive || !hide_deaths || told.event_count + told.scan_count > 0) {
        ol_brain_observe(simulation->brains[seat], &told);
    }
    if (alive) {
        ol_brain_decide(simulation->brains[seat], &simulation->command);
        ol_engine_command(simulation->engine, seat, &simulation->command);
        keep_display(simulation, seat);
    }
}

static void report_turn(const Simulation *simulation, OlRecordSink sink) {
    OlTurnRecord turn = *ol_engine_record(simulation->engine);
    OlBotDisplay displays[OL_MAX_BOTS];
    for (int i = 0; simulation->displaying && i < turn.bot_count; i++) {
        displays[i] = simulation->displays[turn.bots[i].id - 1];
        turn.displays = displays;
    }
    sink.turn_played(sink.context, &turn);
}

static void tell_results(const Simulation *simulation, OlProgress progress) {
    const OlResults *results = ol_engine_results(simulation->engine);
    for (int seat = 0; seat < simulation->bot_count; seat++) {
        const OlScore score = ol_engine_score(simulation->engine, seat);
        OlOwnResults own = {results->round,
                            results->turn,
                            score.total,
                            score.survival,
                            score.last_survivor_bonus,
                            score.bullet_damage,
                            score.bullet_kill_bonus,
                            score.ram_damage,
                            score.ram_kill_bonus,
                            score.first_places,
                            score.second_places,
                            score.third_places};
        ol_brain_end_round(simulation->brains[seat], &own);
        if (progress == OL_GAME_ENDED) {
            own.turn = 0;
            ol_brain_end_game(simulation->brains[seat], &own);
        }
    }
}

static bool is_stopped(const OlBattle *battle) {
    return ol_stop_signal() ||
           (battle->stop && atomic_load_explicit(battle->stop, memory_order_relaxed));
}

bool ol_simulate(const OlSimulatedGame *game, const OlBattle *battle, OlRecordSink sink) {
    Simulation *simulation = ol_array(1, sizeof *simulation);
    simulation->game = game;
    start_game(simulation, battle, sink);
    OlProgress progress = OL_ROUND_GOES_ON;
    while (progress != OL_GAME_ENDED && !is_stopped(battle)) {
        progress = ol_engine_play_turn(simulation->engine);
        report_turn(simulation, sink);
        for (int seat = 0; seat < simulation->bot_count; seat++) {
            run_brain(simulation, seat);
        }
        if (progress != OL_ROUND_GOES_ON) {
            tell_results(simulation, progress);
            sink.round_ended(sink.context, ol_engine_results(simulation->engine));
        }
    }
    if (progress == OL_GAME_ENDED) {
        sink.game_ended(sink.context, ol_engine_results(simulation->engine));
    }
    for (int seat = 0; seat < simulation->bot_count; seat++) {
        ol_brain_destroy(simulation->brains[seat]);
        free((char *)simulation->displays[seat].drawing);
    }
    ol_engine_destroy(simulation->engine);
    free(simulation->events);
    free(simulation);
    return progress == OL_GAME_ENDED;
}

static void admit(OlRun *run) {
    for (int i = 0; i < run->entrants.count; i++) {
        OlEntrant *entrant = &run->entrants.items[i];
        if (!entrant->brains) {
            ol_fail(&entrant->problem, "%s is no brain, and only brains play in the simulator",
                    entrant->path);
        }
    }
}

static OlNeeds needs(const OlRun *run, int guests) {
    (void)run, (void)guests;
    return (OlNeeds){1, BATTLE_MB};
}

static void word_settings(const OlRunOptions *options, const OlEntrant *subject, FILE *text) {
    const OlRules *rules = &options->rules;
    const OlRules usual = ol_tank_royale_rules(rules->width, rules->height);
    fprintf(text, "--arena %gx%g --timeout %g%s", rules->width, rules->height,
            options->turn_timeout_us / 1000.0, options->hide_deaths ? " --hide-deaths" : "");
    if (rules->cooling_rate != usual.cooling_rate) {
        fprintf(text, " --cooling-rate %g", rules->cooling_rate);
    }
    if (rules->inactivity_turns != usual.inactivity_turns) {
        fprintf(text, " --inactivity %d", rules->inactivity_turns);
    }
    const OlChanges *changes = subject ? subject->changes : NULL;
    for (int i = 0; changes && i < changes->setting_count; i++) {
        fprintf(text, " --set %s=%s", changes->settings[i].key, changes->settings[i].value);
    }
}

static OlEnding fight(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                      OlBattleOutcome *outcome) {
    (void)outcome;
    const OlRunOptions *options = run->options;
    const OlSimulatedGame game = {options->rules, options->game->name, options->turn_timeout_us,
                                  options->hide_deaths, options->watch};
    return ol_simulate(&game, battle, ol_scorer_sink(scorer)) ? OL_FINISHED : OL_STOPPED;
}

const OlVenue OL_SIMULATOR = {.name = "simulator",
                              .place = "in the simulator",
                              .battle_name = "sim-%03d",
                              .in_process = true,
                              .admit = admit,
                              .needs = needs,
                              .word_settings = word_settings,
                              .fight = fight};
