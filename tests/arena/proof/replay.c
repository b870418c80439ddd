#include "tests/arena/proof/proof.h"

#include "arena/server/hosted.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "protocol/host/observer.h"
#include "protocol/host/server.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// Word of a skipped turn can overtake a tick, so each client hears two streams.
enum { IN_ORDER, SKIPS, STREAMS };

typedef struct Replay {
    OlHostedGame *hosted;
    const cJSON *unheard[MOST_PLAYERS + 1][STREAMS]; // by id: where its search goes on
    Tally *tally;
    FILE *out;
    bool failed;
} Replay;

cJSON *load_recording(const char *path) {
    static char line[1 << 20];
    gzFile file = gzopen(path, "rb");
    if (!file) {
        ol_die(EXIT_FAILURE, "cannot read %s", path);
    }
    cJSON *lines = cJSON_CreateArray();
    while (gzgets(file, line, sizeof line)) {
        cJSON_AddItemToArray(lines, ol_must(cJSON_Parse(line)));
    }
    gzclose(file);
    return lines;
}

static const cJSON *message_of(const cJSON *line) { return ol_json_field(line, "message"); }

static const cJSON *find_line(const cJSON *line, const char *type) {
    while (line && !is_type(message_of(line), type)) {
        line = line->next;
    }
    return line;
}

static int stream_of(const cJSON *message) {
    return is_type(message, "SkippedTurnEvent") ? SKIPS : IN_ORDER;
}

static const cJSON *next_official(Replay *replay, int id, int stream) {
    const cJSON *line = replay->unheard[id][stream];
    while (line && (number_in(line, "to") != id || stream_of(message_of(line)) != stream ||
                    is_type(message_of(line), "GameStartedEventForObserver"))) {
        line = line->next;
    }
    replay->unheard[id][stream] = line ? line->next : NULL;
    return message_of(line);
}

// Takes out what the practice server does differently on purpose. False if 1.1.0 sends no such
// message at all: it tells bots of no deaths, and so a bot may die without a last tick.
static bool put_as_official(cJSON *ours) {
    cJSON_DeleteItemFromObject(ours, "skippedBotIds");
    if (!is_type(ours, "TickEventForBot")) {
        return true;
    }
    cJSON *events = cJSON_GetObjectItem(ours, "events");
    for (cJSON *event = events->child, *next = NULL; event; event = next) {
        next = event->next;
        if (is_type(event, "BotDeathEvent")) {
            cJSON_Delete(cJSON_DetachItemViaPointer(events, event));
        }
    }
    return events->child || number_in(ol_json_field(ours, "botState"), "energy") >= 0;
}

// Our ranks are true. 1.1.0 tells a bot its place in round 1, and observers 0 until someone scores.
static void excuse_ranks(const cJSON *official, cJSON *ours) {
    const cJSON *results = cJSON_GetObjectItem(ours, "results");
    if (cJSON_IsObject(results)) {
        cJSON_GetObjectItem(results, "rank")->valuedouble =
            number_in(ol_json_field(official, "results"), "rank");
    } else if (results && number_in(results->child, "totalScore") == 0) {
        for (const cJSON *row = results->child; row; row = row->next) {
            cJSON_GetObjectItem(row, "rank")->valuedouble -= 1;
        }
    }
}

static void disagree(Replay *replay, int id, const cJSON *official, const cJSON *ours) {
    if (replay->out && !replay->failed) {
        char *texts[] = {cJSON_PrintUnformatted(official), cJSON_PrintUnformatted(ours)};
        fprintf(replay->out, "The messages to %d differ.\nofficial: %s\nours:     %s\n", id,
                texts[0] ? texts[0] : "none", texts[1] ? texts[1] : "none");
        free(texts[0]);
        free(texts[1]);
    }
    replay->failed = true;
}

static void check_message(void *context, int seat, cJSON *message) {
    Replay *replay = context;
    const int id = seat == OL_OBSERVERS ? OBSERVER_ID : replay->hosted->participants[seat].id;
    char *text = ol_must(ol_json_finish(message));
    cJSON *ours = cJSON_Parse(text);
    if (put_as_official(ours)) {
        const cJSON *official = next_official(replay, id, stream_of(ours));
        excuse_ranks(official, ours);
        if (!messages_agree(official, ours, &replay->tally->greatest_difference)) {
            disagree(replay, id, official, ours);
        }
        count_message(replay->tally, official);
    }
    cJSON_Delete(ours);
    free(text);
}

static const cJSON *find_by_id(const cJSON *list, double id) {
    const cJSON *item = list->child;
    while (number_in(item, "id") != id) {
        item = item->next;
    }
    return item;
}

// The order of the first tick's states is the order in which the server handles the bots.
static void seat_bots(Replay *replay, const cJSON *recording) {
    const cJSON *started = message_of(find_line(recording->child, "GameStartedEventForObserver"));
    const cJSON *tick = message_of(find_line(recording->child, "TickEventForObserver"));
    OlJsonReader json = {0};
    OlGameRecord game = ol_read_setup(&json, ol_json_field(started, "gameSetup"));
    OlBotHandshake bots[MOST_PLAYERS] = {0};
    OlParticipant participants[MOST_PLAYERS];
    const cJSON *states = ol_json_field(tick, "botStates");
    const cJSON *state;
    cJSON_ArrayForEach(state, states) {
        const int seat = game.participant_count++;
        const double id = number_in(state, "id");
        bots[seat] =
            ol_read_bot_handshake(&json, find_by_id(ol_json_field(started, "participants"), id));
        participants[seat] = bots[seat].participant;
        participants[seat].id = (int)id;
    }
    game.participants = participants;
    replay->hosted = ol_must(ol_hosted_create(&game, 0, (OlAudience){replay, check_message}));
    for (int seat = 0; seat < game.participant_count; seat++) {
        ol_copy_name(replay->hosted->seats[seat].session, text_in(bots[seat].profile, "sessionId"));
        cJSON_Delete(bots[seat].profile);
    }
}

// The starts are all that the replay takes from the official server's answers.
static void copy_starts(const OlHostedGame *hosted, const cJSON *first_tick) {
    for (int seat = 0; seat < hosted->game.participant_count; seat++) {
        const cJSON *state =
            find_by_id(ol_json_field(first_tick, "botStates"), hosted->participants[seat].id);
        const OlWireStart start = {number_in(state, "x"), number_in(state, "y"),
                                   number_in(state, "direction")};
        ol_engine_set_start(hosted->engine, seat, start);
    }
}

// 1.1.0 delivers the first five team messages of an intent.
static void pass_intent(const Replay *replay, int id, const cJSON *intent) {
    enum { OLD_LIMIT = 5 };
    cJSON *copy = cJSON_Duplicate(intent, true);
    cJSON *messages = cJSON_GetObjectItem(copy, "teamMessages");
    while (cJSON_GetArraySize(messages) > OLD_LIMIT) {
        cJSON_DeleteItemFromArray(messages, OLD_LIMIT);
    }
    OlJsonReader json = {0};
    for (int seat = 0; seat < replay->hosted->game.participant_count; seat++) {
        if (replay->hosted->participants[seat].id == id) {
            ol_hosted_hear(replay->hosted, seat, copy, &json);
        }
    }
    cJSON_Delete(copy);
}

bool replay_game(const cJSON *recording, Tally *tally, FILE *out) {
    Replay replay = {.tally = tally, .out = out};
    for (int id = 0; id <= MOST_PLAYERS; id++) {
        replay.unheard[id][IN_ORDER] = replay.unheard[id][SKIPS] = recording->child;
    }
    seat_bots(&replay, recording);
    const cJSON *intents[MOST_PLAYERS + 1] = {NULL};
    const cJSON *last_tick = NULL;
    for (const cJSON *line = recording->child; line && !replay.failed; line = line->next) {
        const cJSON *message = message_of(line);
        if (is_type(message, "BotIntent")) {
            const int id = (int)number_in(line, "from");
            intents[id] = message;
            pass_intent(&replay, id, message);
        } else if (is_type(message, "TickEventForObserver")) {
            if (number_in(message, "turnNumber") == 1) {
                copy_starts(replay.hosted, message);
                last_tick = NULL;
            }
            ol_hosted_play_turn(replay.hosted);
            count_situations(tally, &replay.hosted->game, last_tick, message, intents);
            last_tick = message;
        }
    }
    for (int id = 0; id <= MOST_PLAYERS; id++) {
        for (int stream = 0; stream < STREAMS; stream++) {
            const cJSON *left_over = next_official(&replay, id, stream);
            if (left_over) {
                disagree(&replay, id, left_over, NULL);
            }
        }
    }
    ol_hosted_destroy(replay.hosted);
    return !replay.failed;
}
