#include "protocol/host/observer.h"
#include "protocol/state.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct OlObserverReader {
    OlRecordSink sink;
    bool in_game;
    int round, turn; // of the last tick
    OlParticipant participants[OL_MAX_BOTS];
    int participant_count;
};

const char *const OL_COLOUR_FIELDS[OL_COLOUR_COUNT] = {"bodyColor",  "turretColor", "gunColor",
                                                       "radarColor", "scanColor",   "bulletColor",
                                                       "tracksColor"};

OlObserverReader *ol_observer_reader_create(OlRecordSink sink) {
    OlObserverReader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->sink = sink;
    }
    return reader;
}

void ol_observer_reader_destroy(OlObserverReader *reader) { free(reader); }

// A list with at most one item per bot.
static const cJSON *read_bot_list(OlJsonReader *json, const cJSON *message, const char *key) {
    const cJSON *list = ol_json_array(json, message, key);
    if (cJSON_GetArraySize(list) > OL_MAX_BOTS) {
        ol_json_fail(json, key, "lists more than 128 bots");
        return NULL;
    }
    return list;
}

OlGameRecord ol_read_setup(OlJsonReader *json, const cJSON *setup) {
    OlGameRecord game = {.rules = ol_read_rules(json, setup)};
    ol_copy_name(game.game_type, ol_json_string(json, setup, "gameType"));
    game.rounds = ol_json_int(json, setup, "numberOfRounds", 1, OL_MAX_COUNT);
    game.turn_timeout_us = ol_json_int(json, setup, "turnTimeout", 0, INT_MAX);
    return game;
}

static void read_participant(OlJsonReader *json, const cJSON *item, OlParticipant *bot) {
    bot->id = ol_read_id(json, item, "id");
    bot->team_id = ol_json_field(item, "teamId") ? ol_read_id(json, item, "teamId") : OL_NO_TEAM;
    ol_copy_name(bot->name, ol_json_string(json, item, "name"));
    ol_copy_name(bot->version, ol_json_optional_string(json, item, "version"));
    ol_copy_name(bot->team_name, ol_json_optional_string(json, item, "teamName"));
    ol_copy_name(bot->team_version, ol_json_optional_string(json, item, "teamVersion"));
    bot->ours = ol_json_flag(json, item, "ours");
    bot->skips_visible = ol_json_flag(json, item, "skipsVisible");
    bot->droid = ol_json_flag(json, item, "isDroid");
}

void ol_observer_start_game(OlObserverReader *reader, const OlGameRecord *game) {
    reader->participant_count = game->participant_count;
    memcpy(reader->participants, game->participants,
           (size_t)game->participant_count * sizeof *game->participants);
    reader->in_game = true;
    reader->round = reader->turn = 0;
    if (reader->sink.game_started) {
        OlGameRecord kept = *game;
        kept.participants = reader->participants;
        reader->sink.game_started(reader->sink.context, &kept);
    }
}

static void read_game_started(OlObserverReader *reader, const cJSON *message, OlJsonReader *json) {
    OlGameRecord game = ol_read_setup(json, ol_json_object(json, message, "gameSetup"));
    if (strcmp(ol_json_optional_string(json, message, "ruleBook"), "classic") == 0) {
        const OlRules stated = game.rules;
        game.rules = ol_classic_rules(stated.width, stated.height);
        game.rules.cooling_rate = stated.cooling_rate;
        game.rules.inactivity_turns = stated.inactivity_turns;
    }
    OlParticipant bots[OL_MAX_BOTS] = {0};
    game.participants = bots;
    const cJSON *participants = read_bot_list(json, message, "participants");
    const cJSON *item;
    cJSON_ArrayForEach(item, participants) {
        read_participant(json, item, &bots[game.participant_count++]);
    }
    reader->in_game = false;
    if (!json->failed) {
        ol_observer_start_game(reader, &game);
    }
}

static const char *text_field(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(ol_json_field(object, key));
}

// #RRGGBB or #RRGGBBAA, as servers send them. A colour is only for show, so any other text is none.
static uint32_t read_colour(const char *text) {
    const size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits != 6 && digits != 8) {
        return 0;
    }
    const uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    return digits == 6 ? value << 8 | 0xFF : value;
}

static OlBotDisplay read_display(const cJSON *state) {
    OlBotDisplay display = {.drawing = text_field(state, "debugGraphics"),
                            .output = text_field(state, "stdOut"),
                            .errors = text_field(state, "stdErr")};
    for (int part = 0; part < OL_COLOUR_COUNT; part++) {
        display.colours[part] = read_colour(text_field(state, OL_COLOUR_FIELDS[part]));
    }
    return display;
}

static int read_bots(OlJsonReader *json, const cJSON *list, OlBotRecord *bots,
                     OlBotDisplay *displays) {
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        displays[count] = read_display(item);
        bots[count].id = ol_read_id(json, item, "id");
        bots[count++].state = ol_read_bot_state(json, item);
    }
    return count;
}

static int read_bullets(OlJsonReader *json, const cJSON *list, OlBullet *bullets) {
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, list) { bullets[count++] = ol_read_bullet(json, item); }
    return count;
}

static int read_events(OlJsonReader *json, const cJSON *list, const cJSON *skips, OlEvent *events) {
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        count += ol_read_event(json, item, OL_NOBODY, &events[count]);
    }
    cJSON_ArrayForEach(item, skips) {
        const int id = ol_json_as_int(json, item, "skippedBotIds", 0, OL_MAX_COUNT);
        events[count++] = (OlEvent){.type = OL_EVENT_SKIPPED_TURN, .bot = id, .victim = OL_NOBODY};
    }
    return count;
}

static size_t room_for(const cJSON *list) { return (size_t)cJSON_GetArraySize(list) + 1; }

static void read_tick(OlObserverReader *reader, const cJSON *message, OlJsonReader *json) {
    const cJSON *bullet_list = ol_json_array(json, message, "bulletStates");
    const cJSON *event_list = ol_json_array(json, message, "events");
    const cJSON *skips = ol_json_optional_array(json, message, "skippedBotIds");
    OlBotRecord bots[OL_MAX_BOTS];
    OlBotDisplay displays[OL_MAX_BOTS];
    OlBullet *bullets = malloc(room_for(bullet_list) * sizeof *bullets);
    OlEvent *events = malloc((room_for(event_list) + room_for(skips)) * sizeof *events);
    OlTurnRecord turn = {.bots = bots, .bullets = bullets, .events = events, .displays = displays};
    if (bullets && events) {
        turn.round = ol_json_int(json, message, "roundNumber", 1, OL_MAX_COUNT);
        turn.turn = ol_json_int(json, message, "turnNumber", 0, OL_MAX_COUNT);
        turn.bot_count = read_bots(json, read_bot_list(json, message, "botStates"), bots, displays);
        turn.bullet_count = read_bullets(json, bullet_list, bullets);
        turn.event_count = read_events(json, event_list, skips, events);
    } else {
        ol_json_fail(json, "events", "does not fit in memory");
    }
    if (!json->failed) {
        reader->round = turn.round;
        reader->turn = turn.turn;
        if (reader->sink.turn_played) {
            reader->sink.turn_played(reader->sink.context, &turn);
        }
    }
    free(bullets);
    free(events);
}

static double read_points(OlJsonReader *json, const cJSON *row, const char *key) {
    return ol_json_number(json, row, key, 0, 0x1p53);
}

// Servers before 0.36.0 do not say which rows are teams, and a team's id may also be a bot's.
static bool names_team(const OlObserverReader *reader, int id, const char *row_name) {
    char name[OL_NAME_BYTES];
    ol_copy_name(name, row_name ? row_name : "");
    for (int i = 0; i < reader->participant_count; i++) {
        if (reader->participants[i].team_id == id &&
            strcmp(reader->participants[i].team_name, name) == 0) {
            return true;
        }
    }
    return false;
}

static OlScore read_score(const OlObserverReader *reader, OlJsonReader *json, const cJSON *row) {
    OlScore score = {.id = ol_read_id(json, row, "id")};
    score.is_team = ol_json_field(row, "isTeam")
                        ? ol_json_flag(json, row, "isTeam")
                        : names_team(reader, score.id, text_field(row, "name"));
    score.rank = ol_json_int(json, row, "rank", 0, OL_MAX_COUNT);
    score.total = read_points(json, row, "totalScore");
    score.survival = read_points(json, row, "survival");
    score.last_survivor_bonus = read_points(json, row, "lastSurvivorBonus");
    score.bullet_damage = read_points(json, row, "bulletDamage");
    score.bullet_kill_bonus = read_points(json, row, "bulletKillBonus");
    score.ram_damage = read_points(json, row, "ramDamage");
    score.ram_kill_bonus = read_points(json, row, "ramKillBonus");
    score.first_places = ol_json_int(json, row, "firstPlaces", 0, OL_MAX_COUNT);
    score.second_places = ol_json_int(json, row, "secondPlaces", 0, OL_MAX_COUNT);
    score.third_places = ol_json_int(json, row, "thirdPlaces", 0, OL_MAX_COUNT);
    return score;
}

// Passes over kinds that a later release may add.
static int read_faults(OlJsonReader *json, const cJSON *list, OlFault *faults) {
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        for (OlFaultKind kind = 0; kind < OL_FAULT_KINDS; kind++) {
            if (strcmp(ol_json_string(json, item, "kind"), ol_fault_name(kind)) == 0) {
                faults[count] = (OlFault){.bot_id = ol_read_id(json, item, "botId"), .kind = kind};
                snprintf(faults[count++].cause, OL_CAUSE_BYTES, "%s",
                         ol_json_string(json, item, "cause"));
            }
        }
    }
    return count;
}

static void read_results(const OlObserverReader *reader, const cJSON *message, OlJsonReader *json,
                         void (*deliver)(void *, const OlResults *)) {
    OlScore scores[OL_MAX_BOTS];
    OlResults results = {.round = reader->round, .turn = reader->turn, .scores = scores};
    const cJSON *rows = read_bot_list(json, message, "results");
    const cJSON *row;
    cJSON_ArrayForEach(row, rows) { scores[results.score_count++] = read_score(reader, json, row); }
    const cJSON *fault_list = ol_json_optional_array(json, message, "faults");
    OlFault *faults = malloc(room_for(fault_list) * sizeof *faults);
    results.faults = faults;
    results.fault_count = faults ? read_faults(json, fault_list, faults) : 0;
    if (!json->failed && deliver) {
        deliver(reader->sink.context, &results);
    }
    free(faults);
}

// Older servers give no names in a tick.
static bool takes_part(const OlObserverReader *reader, const cJSON *state) {
    OlJsonReader json = {0};
    const int id = ol_read_id(&json, state, "id");
    char name[OL_NAME_BYTES];
    ol_copy_name(name, ol_json_optional_string(&json, state, "name"));
    for (int i = 0; i < reader->participant_count; i++) {
        if (reader->participants[i].id == id) {
            return !name[0] || strcmp(name, reader->participants[i].name) == 0;
        }
    }
    return json.failed; // damage is left for ol_observer_read to name
}

bool ol_is_tick_of_other_game(const OlObserverReader *reader, const cJSON *message) {
    OlJsonReader json = {0};
    const int round = ol_json_int(&json, message, "roundNumber", 1, OL_MAX_COUNT);
    const int turn = ol_json_int(&json, message, "turnNumber", 0, OL_MAX_COUNT);
    const cJSON *states = ol_json_array(&json, message, "botStates");
    if (json.failed || strcmp(ol_json_type(message), "TickEventForObserver") != 0) {
        return false;
    }
    if (round < reader->round || (round == reader->round && turn < reader->turn)) {
        return true;
    }
    if (!reader->in_game) {
        // The end of a game may overtake its last tick.
        return round != reader->round || turn > reader->turn + 1;
    }
    const cJSON *state;
    cJSON_ArrayForEach(state, states) {
        if (!takes_part(reader, state)) {
            return true;
        }
    }
    return false;
}

bool ol_observer_read(OlObserverReader *reader, const cJSON *message, OlJsonReader *json) {
    const char *type = ol_json_type(message);
    *json = (OlJsonReader){0};
    if (strcmp(type, "GameStartedEventForObserver") == 0) {
        read_game_started(reader, message, json);
    } else if (!reader->in_game) {
        return true;
    } else if (strcmp(type, "TickEventForObserver") == 0) {
        read_tick(reader, message, json);
    } else if (strcmp(type, "RoundEndedEventForObserver") == 0) {
        read_results(reader, message, json, reader->sink.round_ended);
    } else if (strcmp(type, "GameEndedEventForObserver") == 0) {
        read_results(reader, message, json, reader->sink.game_ended);
        reader->in_game = false;
    } else if (strcmp(type, "GameAbortedEvent") == 0) {
        reader->in_game = false;
    }
    return !json->failed;
}
