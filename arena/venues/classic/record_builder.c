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
    const int id = builder->game.participant_count;
    if (id == OL_MAX_BOTS || builder->snapshot_count > 0) {
        return false;
    }
    builder->game.participants = builder->participants;
    OlParticipant *robot = &builder->participants[builder->game.participant_count++];
    *robot = (OlParticipant){.id = id, .team_id = OL_NO_TEAM, .skips_visible = true};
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

static bool add_scores(OlRecordBuilder *builder, OlClassicMessage message) {
    const int count = builder->game.participant_count;
    OlScore *scores = builder->scores;
    for (int id = 0; id < count; id++) {
        WireScore wire;
        if (!ol_classic_take(&message, &wire, sizeof wire)) {
            return false;
        }
        scores[id] = (OlScore){.id = id,
                               .rank = 1,
                               .total = wire.total,
                               .survival = wire.survival,
                               .last_survivor_bonus = wire.last_survivor_bonus,
                               .bullet_damage = wire.bullet_damage,
                               .bullet_kill_bonus = wire.bullet_kill_bonus,
                               .ram_damage = wire.ram_damage,
                               .ram_kill_bonus = wire.ram_kill_bonus,
                               .first_places = (int)wire.first_places,
                               .second_places = (int)wire.second_places,
                               .third_places = (int)wire.third_places};
    }
    for (int id = 0; id < count; id++) {
        for (int other = 0; other < count; other++) {
            scores[id].rank += scores[other].total > scores[id].total;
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
