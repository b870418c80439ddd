#include "arena/venues/classic/record_builder.h"

#include <stdio.h>
#include <string.h>

// One for each robot, summed over the rounds so far.
typedef struct WireScore {
    double total, survival, last_survivor_bonus;
    double bullet_damage, bullet_kill_bonus, ram_damage, ram_kill_bonus;
    double first_places, second_places, third_places;
} WireScore;

const OlSnapshot *ol_record_builder_last(const OlRecordBuilder *builder) {
    return &builder->snapshots[(builder->snapshot_count + 1) % 2];
}

static bool add_name(OlRecordBuilder *builder, OlClassicMessage message) {
    double droid = 0;
    if (builder->named == builder->game.participant_count ||
        !ol_classic_take(&message, &droid, sizeof droid)) {
        return false;
    }
    OlParticipant *robot = &builder->participants[builder->named++];
    robot->droid = droid != 0;
    ol_classic_split_name(message, robot->name, robot->version);
    return true;
}

static void play_turn(OlRecordBuilder *builder, const OlSnapshot *before, const OlSnapshot *now) {
    OlBotRecord bots[OL_MAX_BOTS];
    OlBotDisplay displays[OL_MAX_BOTS];
    ol_snapshot_events(before, now, &builder->events);
    OlTurnRecord turn = {.round = now->round,
                         .turn = now->turn,
                         .bots = bots,
                         .displays = displays,
                         .bullets = builder->bullets,
                         .events = builder->events.items,
                         .event_count = builder->events.count};
    for (int id = 0; id < now->robot_count; id++) {
        if (before->robots[id].status != OL_ROBOT_DEAD) {
            displays[turn.bot_count] = now->robots[id].display;
            bots[turn.bot_count++] = (OlBotRecord){id, now->robots[id].state};
        }
    }
    for (int i = 0; i < now->bullet_count; i++) {
        if (now->bullets[i].status <= OL_BULLET_MOVING) {
            builder->bullets[turn.bullet_count++] = now->bullets[i].bullet;
        }
    }
    builder->sink.turn_played(builder->sink.context, &turn);
}

static bool add_snapshot(OlRecordBuilder *builder, OlClassicMessage message) {
    OlSnapshot *now = &builder->snapshots[builder->snapshot_count % 2];
    const OlSnapshot *before = ol_record_builder_last(builder);
    if (!ol_snapshot_read(now, message, builder->game.participant_count)) {
        return false;
    }
    if (builder->snapshot_count++ == 0) {
        builder->sink.game_started(builder->sink.context, &builder->game);
    }
    if (now->turn > 0) {
        play_turn(builder, before, now);
    }
    return true;
}

static void add_score(OlScore *score, const WireScore *wire) {
    score->total += wire->total;
    score->survival += wire->survival;
    score->last_survivor_bonus += wire->last_survivor_bonus;
    score->bullet_damage += wire->bullet_damage;
    score->bullet_kill_bonus += wire->bullet_kill_bonus;
    score->ram_damage += wire->ram_damage;
    score->ram_kill_bonus += wire->ram_kill_bonus;
    score->first_places += (int)wire->first_places;
    score->second_places += (int)wire->second_places;
    score->third_places += (int)wire->third_places;
}

// A team's robots stand together in the line-up, and share a row.
static bool add_scores(OlRecordBuilder *builder, OlClassicMessage message) {
    OlScore *scores = builder->scores;
    int count = 0;
    for (int id = 0; id < builder->game.participant_count; id++) {
        WireScore wire;
        if (!ol_classic_take(&message, &wire, sizeof wire)) {
            return false;
        }
        const OlParticipant *robot = &builder->participants[id];
        const bool in_team = robot->team_id != OL_NO_TEAM;
        if (id == 0 || !ol_are_teammates(robot, robot - 1)) {
            scores[count++] =
                (OlScore){.id = in_team ? robot->team_id : id, .is_team = in_team, .rank = 1};
        }
        add_score(&scores[count - 1], &wire);
    }
    for (int row = 0; row < count; row++) {
        for (int other = 0; other < count; other++) {
            scores[row].rank += scores[other].total > scores[row].total;
        }
    }
    const OlSnapshot *last = ol_record_builder_last(builder);
    builder->results = (OlResults){
        .round = last->round, .turn = last->turn, .scores = scores, .score_count = count};
    builder->sink.round_ended(builder->sink.context, &builder->results);
    return true;
}

bool ol_record_builder_add(OlRecordBuilder *builder, OlClassicMessage message) {
    switch (message.kind) {
    case OL_CLASSIC_NAME:
        return add_name(builder, message);
    case OL_CLASSIC_SNAPSHOT:
        return add_snapshot(builder, message);
    case OL_CLASSIC_SCORES:
        return builder->snapshot_count > 0 && add_scores(builder, message);
    case OL_CLASSIC_BATTLE_ENDED:
        if (builder->results.round != builder->game.rounds) {
            return false;
        }
        builder->sink.game_ended(builder->sink.context, &builder->results);
        return true;
    default:
        return false;
    }
}
