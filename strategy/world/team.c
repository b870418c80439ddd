// A report is one line of whole numbers:
//
//   outlast1 ROUND TURN TARGET, then ID X Y HEADING SPEED ENERGY for the sender and each scan
//
// The last five are in millionths. A new layout takes a new tag.
#include "strategy/world/team.h"

#include "strategy/core/reports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char TAG[] = OL_REPORT_TAG "1";
enum { HEADER_FIELDS = 3, BOT_FIELDS = 6, MAX_BOT_BYTES = 96 };

// In turns.
enum {
    FRESH_REPORT = 4,
    DODGING_TIME = 12, // in which a partner hears of a bullet, and gets out of its way
};

static int write_bot(char *text, int id, OlBody body, double energy) {
    return snprintf(text, MAX_BOT_BYTES, " %d %lld %lld %lld %lld %lld", id,
                    ol_millionths(body.position.x), ol_millionths(body.position.y),
                    ol_millionths(body.heading), ol_millionths(body.speed), ol_millionths(energy));
}

bool ol_has_living_teammate(const OlWorld *world) {
    // Teammates hold the first slots.
    for (int slot = 0; slot < world->contact_count && world->contacts[slot].teammate; slot++) {
        if (world->contacts[slot].alive) {
            return true;
        }
    }
    return false;
}

void ol_team_report(const OlWorld *world, int target_id, OlCommand *command) {
    if (!ol_has_living_teammate(world)) {
        return;
    }
    char text[OL_MESSAGE_BYTES];
    int used =
        snprintf(text, sizeof text, "%s %d %d %d", TAG, world->round, world->turn, target_id);
    used += write_bot(text + used, world->my_id, world->self.body, world->self.energy);
    for (int i = 0; i < world->tracked_enemies && used + MAX_BOT_BYTES <= OL_MESSAGE_BYTES; i++) {
        const OlContact *enemy = ol_enemy(world, i);
        if (ol_age(world, enemy) == 0) {
            used += write_bot(text + used, enemy->id, enemy->latest.body, enemy->latest.energy);
        }
    }
    ol_command_send(command, OL_NOBODY, text);
}

bool ol_read_fields(const char **text, double *fields, int count) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        fields[i] = (double)strtoll(*text, &end, 10);
        if (end == *text) {
            return false;
        }
        *text = end;
    }
    return true;
}

const char *ol_teammates_text(const OlWorld *world, const OlTeamMessage *message, const char *tag) {
    const int sender = ol_world_slot(world, message->peer);
    const size_t length = strlen(tag);
    const bool is_ours = sender != OL_NOBODY && world->contacts[sender].teammate &&
                         strncmp(message->text, tag, length) == 0 && message->text[length] == ' ';
    return is_ours ? message->text + length : NULL;
}

void ol_team_receive(OlWorld *world, const OlTeamMessage *message) {
    const char *text = ol_teammates_text(world, message, TAG);
    double header[HEADER_FIELDS];
    if (!text || !ol_read_fields(&text, header, HEADER_FIELDS) || header[0] != world->round ||
        header[1] < 1 || header[1] > world->turn) {
        return;
    }
    const int sender = ol_world_slot(world, message->peer);
    const int turn = (int)header[1];
    world->contacts[sender].report_turn = turn;
    world->contacts[sender].target_id = ol_field_as_id(header[2]);
    double bot[BOT_FIELDS];
    while (ol_read_fields(&text, bot, BOT_FIELDS)) {
        const OlBody body = {
            {bot[1] / OL_MILLION, bot[2] / OL_MILLION}, bot[3] / OL_MILLION, bot[4] / OL_MILLION};
        ol_world_sight(world, ol_field_as_id(bot[0]),
                       (OlSighting){turn, body, bot[5] / OL_MILLION});
    }
}

bool ol_reports(const OlWorld *world, const OlContact *contact) {
    return contact->report_turn && world->turn - contact->report_turn <= FRESH_REPORT;
}

bool ol_is_partner(const OlWorld *world, const OlContact *contact) {
    return ol_reports(world, contact) && contact->news_turn &&
           world->turn - contact->news_turn <= 2 * OL_NEWS_TURNS;
}

bool ol_is_team_target(const OlWorld *world, const OlContact *enemy) {
    for (int i = 0; i < world->tracked_teammates; i++) {
        if (ol_teammate(world, i)->target_id == enemy->id) {
            return true;
        }
    }
    return false;
}

// A teammate is taken to be anywhere between where it was and where its course leads, give or take
// a margin that grows with time.
bool ol_shot_endangers_teammate(const OlWorld *world, OlVec muzzle, double heading, double power) {
    const double clearance = 1.5 * OL_BOT_RADIUS; // covers a square bot's corners
    const double swerve_per_turn = 5;
    const double bullet_speed = ol_bullet_speed(power);
    for (int i = 0; i < world->tracked_teammates; i++) {
        const OlContact *mate = ol_teammate(world, i);
        const OlVec line = ol_direction(heading);
        const OlVec seen = ol_sub(ol_seen_at(mate), muzzle);
        const double flight = ol_length(seen) / bullet_speed;
        const bool can_move = mate->energy > OL_DISABLED_ENERGY;
        if (flight > DODGING_TIME && can_move && ol_is_partner(world, mate)) {
            continue;
        }
        const int age = ol_age(world, mate);
        const OlVec ahead =
            ol_project(seen, mate->latest.body.heading, mate->latest.body.speed * (age + flight));
        const double margin = clearance + swerve_per_turn * (age + flight);
        const double side_seen = ol_cross(line, seen);
        const double side_ahead = ol_cross(line, ahead);
        const bool in_front = ol_max(ol_dot(line, seen), ol_dot(line, ahead)) > 0;
        if (in_front && ol_min(side_seen, side_ahead) < margin &&
            ol_max(side_seen, side_ahead) > -margin) {
            return true;
        }
    }
    return false;
}
