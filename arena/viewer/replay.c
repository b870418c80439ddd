#include "replay.h"

#include "arena/system/memory.h"
#include "breakdown.h"
#include "protocol/angles.h"

#include <stdlib.h>
#include <string.h>

enum {
    POSE_VALUES = 6,
    STEPS_PER_UNIT = 4,
    STEPS_PER_ENERGY = 10,
    MOST_BULLETS = 2048,           // in flight; more are not shown
    MOST_CONSOLE_BYTES = 32 << 10, // of a bot in a round
};

// What the player has been told of a bot in this round.
typedef struct Told {
    long pose[POSE_VALUES];
    uint32_t colours[OL_COLOUR_COUNT];
    size_t console_bytes;
} Told;

typedef struct Flight {
    int owner, id;
    int number; // among the round's bullets
} Flight;

struct OlReplay {
    FILE *out;
    OlRoundSummary summary;
    Told told[OL_MAX_BOTS];
    Flight flights[MOST_BULLETS];
    int flight_count, bullet_count;
};

OlReplay *ol_replay_create(FILE *out) {
    OlReplay *replay = ol_array(1, sizeof *replay);
    replay->out = out;
    return replay;
}

void ol_replay_destroy(OlReplay *replay) {
    ol_summary_clear(&replay->summary);
    free(replay);
}

const OlRoundSummary *ol_replay_summary(const OlReplay *replay) { return &replay->summary; }

// Deletes the tree.
static void write_json(FILE *out, cJSON *tree, const char *ending) {
    char *text = ol_must(ol_json_finish(tree));
    for (const char *at = text; *at; at++) {
        if (*at == '<') {
            fputs("\\u003c", out);
        } else {
            fputc(*at, out);
        }
    }
    fputs(ending, out);
    free(text);
}

void ol_replay_say(const OlReplay *replay, cJSON *message) {
    write_json(replay->out, message, "\n");
}

void ol_replay_end_round(OlReplay *replay) {
    if (replay->summary.round) {
        cJSON *message = ol_json_message("breakdowns");
        cJSON *bots = cJSON_AddArrayToObject(message, "bots");
        for (int i = 0; i < replay->summary.roster.bot_count; i++) {
            cJSON_AddItemToArray(bots, ol_breakdown(&replay->summary, i));
        }
        ol_replay_say(replay, message);
        ol_summary_clear(&replay->summary);
    }
}

static void game_started(void *context, const OlGameRecord *game) {
    OlReplay *replay = context;
    ol_replay_end_round(replay);
    ol_summary_start_game(&replay->summary, game);
    const OlRoster *roster = &replay->summary.roster;
    cJSON *message = ol_json_message("game");
    cJSON_AddNumberToObject(message, "width", game->rules.width);
    cJSON_AddNumberToObject(message, "height", game->rules.height);
    cJSON_AddNumberToObject(message, "roundCount", game->rounds);
    cJSON_AddBoolToObject(message, "classic", game->rules.square_bots);
    ol_add_bands(message);
    cJSON *bots = cJSON_AddArrayToObject(message, "bots");
    for (int i = 0; i < roster->bot_count; i++) {
        const OlParticipant *participant = &game->participants[i];
        const OlSide *side = &roster->sides[roster->bot_sides[i]];
        cJSON *bot = ol_json_append_object(bots);
        cJSON_AddNumberToObject(bot, "id", participant->id);
        cJSON_AddStringToObject(bot, "name", replay->summary.names[i]);
        cJSON_AddStringToObject(bot, "version", participant->version);
        cJSON_AddStringToObject(bot, "team", side->is_team ? side->name : "");
        cJSON_AddNumberToObject(bot, "side", roster->bot_sides[i]);
        cJSON_AddBoolToObject(bot, "ours", participant->ours);
        cJSON_AddBoolToObject(bot, "droid", participant->droid);
        cJSON_AddBoolToObject(bot, "skipsVisible", participant->skips_visible);
    }
    ol_replay_say(replay, message);
}

static int index_of(const OlReplay *replay, int id) {
    return ol_roster_find_bot(&replay->summary.roster, id);
}

static long whole_degrees(double heading) { return lround(ol_heading_to_wire(heading)); }

// Each value is written as its change since the bot's last turn, which takes fewer digits.
static void write_pose(FILE *out, Told *told, const OlBotState *state) {
    const long pose[POSE_VALUES] = {lround(state->body.position.x * STEPS_PER_UNIT),
                                    lround(state->body.position.y * STEPS_PER_UNIT),
                                    whole_degrees(state->body.heading),
                                    whole_degrees(state->gun_heading),
                                    whole_degrees(state->radar_heading),
                                    lround(ol_max(state->energy, 0) * STEPS_PER_ENERGY)};
    for (int i = 0; i < POSE_VALUES; i++) {
        fprintf(out, ",%ld", pose[i] - told->pose[i]);
        told->pose[i] = pose[i];
    }
}

static void write_console(FILE *out, Told *told, int bot, const char *text) {
    if (text && *text && told->console_bytes <= MOST_CONSOLE_BYTES) {
        told->console_bytes += strlen(text);
        const bool fits = told->console_bytes <= MOST_CONSOLE_BYTES;
        fprintf(out, ",[\"console\",%d,", bot);
        write_json(out, cJSON_CreateString(fits ? text : "[The rest is left out.]\n"), "]");
    }
}

static void write_display(FILE *out, Told *told, int bot, const OlBotDisplay *display) {
    if (memcmp(told->colours, display->colours, sizeof told->colours) != 0) {
        memcpy(told->colours, display->colours, sizeof told->colours);
        fprintf(out, ",[\"colours\",%d", bot);
        for (int part = 0; part < OL_COLOUR_COUNT; part++) {
            fprintf(out, ",%lu", (unsigned long)display->colours[part]);
        }
        fputc(']', out);
    }
    write_console(out, told, bot, display->output);
    write_console(out, told, bot, display->errors);
}

// A bullet flies straight, so only its first and last turns are told.
static void write_bullets(OlReplay *replay, const OlTurnRecord *turn) {
    bool known[MOST_BULLETS] = {false};
    const int count = turn->bullet_count < MOST_BULLETS ? turn->bullet_count : MOST_BULLETS;
    int kept = 0;
    for (int i = 0; i < replay->flight_count; i++) {
        const Flight flight = replay->flights[i];
        int found = 0;
        while (found < count && (known[found] || turn->bullets[found].owner != flight.owner ||
                                 turn->bullets[found].id != flight.id)) {
            found++;
        }
        if (found < count) {
            known[found] = true;
            replay->flights[kept++] = flight;
        } else {
            fprintf(replay->out, ",[\"gone\",%d]", flight.number);
        }
    }
    for (int i = 0; i < count; i++) {
        const OlBullet *bullet = &turn->bullets[i];
        if (!known[i] && index_of(replay, bullet->owner) >= 0) {
            replay->flights[kept++] = (Flight){bullet->owner, bullet->id, replay->bullet_count++};
            fprintf(replay->out, ",[\"bullet\",%d,%.1f,%.1f,%.2f,%.3g]",
                    index_of(replay, bullet->owner), bullet->position.x, bullet->position.y,
                    ol_heading_to_wire(bullet->heading), bullet->power);
        }
    }
    replay->flight_count = kept;
}

static void write_event(const OlReplay *replay, const OlEvent *event) {
    const int victim = index_of(replay, event->victim);
    if (event->type == OL_EVENT_BULLET_HIT_BULLET) {
        fprintf(replay->out, ",[\"intercept\",%.0f,%.0f]", event->bullet.position.x,
                event->bullet.position.y);
    } else if (victim < 0) {
        return;
    } else if (event->type == OL_EVENT_BULLET_HIT_BOT) {
        fprintf(replay->out, ",[\"hit\",%d,%d,%.1f]", victim, index_of(replay, event->bullet.owner),
                event->damage);
    } else if (event->type == OL_EVENT_BOT_HIT_WALL || event->type == OL_EVENT_BOT_HIT_BOT) {
        fprintf(replay->out, ",[\"bump\",%d]", victim);
    } else if (event->type == OL_EVENT_BOT_DEATH) {
        const OlBotSummary *dead = &replay->summary.bots[victim];
        fprintf(replay->out, ",[\"death\",%d,%d,%.0f]", victim, ol_summary_killer(dead),
                dead->kill_distance);
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    OlReplay *replay = context;
    FILE *out = replay->out;
    if (turn->round != replay->summary.round) {
        ol_replay_end_round(replay);
        memset(replay->told, 0, sizeof replay->told);
        replay->flight_count = replay->bullet_count = 0;
        fprintf(out, "{\"type\":\"round\",\"number\":%d}\n", turn->round);
    }
    ol_summary_add_turn(&replay->summary, turn);
    fprintf(out, "[%d,[", turn->turn);
    for (int i = 0, written = 0; i < turn->bot_count; i++) {
        const int bot = index_of(replay, turn->bots[i].id);
        if (bot >= 0) {
            fprintf(out, written++ ? ",%d" : "%d", bot);
            write_pose(out, &replay->told[bot], &turn->bots[i].state);
        }
    }
    fputc(']', out);
    for (int i = 0; turn->displays && i < turn->bot_count; i++) {
        const int bot = index_of(replay, turn->bots[i].id);
        if (bot >= 0) {
            write_display(out, &replay->told[bot], bot, &turn->displays[i]);
        }
    }
    write_bullets(replay, turn);
    for (int i = 0; i < turn->event_count; i++) {
        write_event(replay, &turn->events[i]);
    }
    fputs("]\n", out);
}

static void write_scores(OlReplay *replay, const OlResults *results, bool final) {
    ol_replay_end_round(replay);
    const OlRoster *roster = &replay->summary.roster;
    double points[OL_MAX_BOTS];
    for (int side = 0; side < roster->side_count; side++) {
        points[side] = NAN;
    }
    for (int i = 0; i < results->score_count; i++) {
        const OlScore *score = &results->scores[i];
        const int side = ol_roster_find_side(roster, score->id, score->is_team);
        if (side >= 0) {
            points[side] = score->total;
        }
    }
    cJSON *message = ol_json_message("scores");
    cJSON_AddNumberToObject(message, "round", results->round);
    cJSON_AddItemToObject(message, "points", cJSON_CreateDoubleArray(points, roster->side_count));
    cJSON_AddBoolToObject(message, "final", final);
    ol_replay_say(replay, message);
}

static void round_ended(void *context, const OlResults *results) {
    write_scores(context, results, false);
}

static void game_ended(void *context, const OlResults *results) {
    write_scores(context, results, true);
}

OlRecordSink ol_replay_sink(OlReplay *replay) {
    return (OlRecordSink){replay, game_started, turn_played, round_ended, game_ended};
}
