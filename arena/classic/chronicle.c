#include "arena/classic/chronicle.h"

#include <stdio.h>
#include <string.h>

// One for each seat, summed over the rounds so far.
typedef struct WireScore {
    double total, survival, last_survivor_bonus;
    double bullet_damage, bullet_kill_bonus, ram_damage, ram_kill_bonus;
    double first_places, second_places, third_places;
} WireScore;

// Robocode's names are "package.Class version (n)"; the last two parts are optional.
static bool add_name(OlChronicle *chronicle, OlClassicMessage message) {
    const int id = chronicle->game.participant_count;
    if (id == OL_MAX_BOTS || chronicle->snapshot_count > 0) {
        return false;
    }
    chronicle->game.participants = chronicle->participants;
    OlParticipant *seat = &chronicle->participants[chronicle->game.participant_count++];
    *seat = (OlParticipant){.id = id, .team_id = OL_NO_TEAM, .skips_visible = true};
    seat->ours = id == 0 && chronicle->our_name;
    if (seat->ours) {
        snprintf(seat->name, sizeof seat->name, "%s", chronicle->our_name);
        return true;
    }
    snprintf(seat->name, sizeof seat->name, "%.*s", (int)message.size, message.data);
    char *space = strchr(seat->name, ' ');
    if (space) {
        *space++ = '\0';
        snprintf(seat->version, sizeof seat->version, "%.*s", (int)strcspn(space, " ("), space);
    }
    return true;
}

static void play_turn(OlChronicle *chronicle, const OlSnapshot *before, const OlSnapshot *now) {
    OlBotRecord bots[OL_MAX_BOTS];
    ol_snapshot_events(before, now, &chronicle->events);
    OlTurnRecord turn = {.round = now->round,
                         .turn = now->turn,
                         .bots = bots,
                         .bullets = chronicle->bullets,
                         .events = chronicle->events.items,
                         .event_count = chronicle->events.count};
    for (int id = 0; id < now->robot_count; id++) {
        if (before->robots[id].fate != OL_ROBOT_DEAD) {
            bots[turn.bot_count++] = (OlBotRecord){id, now->robots[id].state};
        }
    }
    for (int i = 0; i < now->bullet_count; i++) {
        if (now->bullets[i].fate <= OL_BULLET_MOVING) {
            chronicle->bullets[turn.bullet_count++] = now->bullets[i].bullet;
        }
    }
    chronicle->sink.turn_played(chronicle->sink.context, &turn);
}

static bool add_snapshot(OlChronicle *chronicle, OlClassicMessage message) {
    OlSnapshot *now = &chronicle->snapshots[chronicle->snapshot_count % 2];
    const OlSnapshot *before = &chronicle->snapshots[(chronicle->snapshot_count + 1) % 2];
    if (!ol_snapshot_read(now, message, chronicle->game.participant_count)) {
        return false;
    }
    if (chronicle->snapshot_count++ == 0) {
        chronicle->sink.game_started(chronicle->sink.context, &chronicle->game);
    }
    if (now->turn > 0) {
        play_turn(chronicle, before, now);
    }
    return true;
}

static bool add_scores(OlChronicle *chronicle, OlClassicMessage message) {
    const int count = chronicle->game.participant_count;
    OlScore *scores = chronicle->scores;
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
    const OlSnapshot *last = &chronicle->snapshots[(chronicle->snapshot_count + 1) % 2];
    chronicle->results = (OlResults){last->round, last->turn, scores, .score_count = count};
    chronicle->sink.round_ended(chronicle->sink.context, &chronicle->results);
    return true;
}

bool ol_chronicle_add(OlChronicle *chronicle, OlClassicMessage message) {
    switch (message.kind) {
    case OL_CLASSIC_NAME:
        return add_name(chronicle, message);
    case OL_CLASSIC_SNAPSHOT:
        return add_snapshot(chronicle, message);
    case OL_CLASSIC_SCORES:
        return chronicle->snapshot_count > 0 && add_scores(chronicle, message);
    case OL_CLASSIC_BATTLE_ENDED:
        if (chronicle->results.round != chronicle->game.rounds) {
            return false;
        }
        chronicle->sink.game_ended(chronicle->sink.context, &chronicle->results);
        return true;
    default:
        return false;
    }
}
