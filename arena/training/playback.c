#include "arena/training/playback.h"

#include "arena/system/memory.h"
#include "strategy/core/senses.h"
#include "strategy/flagship/outlast.h"

#include <outlast/random.h>
#include <stdlib.h>

#define USUAL_TIMEOUT_US 30000
#define SAME_SHOT_POWER 0.05
enum { MAX_TOLD = 64, TURN_SLACK = 2, SHOT_FRAMES = 5 };

typedef struct Tick {
    OlObservation observation;
    OlScan scans[OL_MAX_BOTS];
    OlEvent events[MAX_TOLD];
} Tick;

static double scanned_energy(const OlLoadedGame *game, const OlLoadedTurn *frame,
                             const OlBotRecord *bot) {
    double energy = bot->state.energy;
    for (int i = 0; i < frame->event_count && !game->rules.scans_follow_hits; i++) {
        const OlEvent *event = &game->events[frame->first_event + i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT) {
            energy += event->victim == bot->id ? event->damage : 0;
            energy -= event->bullet.owner == bot->id ? ol_bullet_refund(event->bullet.power) : 0;
        }
    }
    return energy;
}

// `self` has the radar's heading at the end of a sweep of `swept`.
static void make_tick(const OlLoadedGame *game, const OlLoadedTurn *frame, int id, OlBotState self,
                      double swept, Tick *tick) {
    OlObservation *told = &tick->observation;
    *told = (OlObservation){.round = frame->round,
                            .turn = frame->turn,
                            .self = self,
                            .scans = tick->scans,
                            .events = tick->events};
    const int side = game->sides[ol_seat_of(game, id)];
    const OlVec from = ol_direction(self.radar_heading - swept),
                to = ol_direction(self.radar_heading);
    for (int i = 0; i < frame->bot_count; i++) {
        const OlBotRecord *bot = &game->bots[frame->first_bot + i];
        const OlVec offset = ol_sub(bot->state.body.position, self.body.position);
        told->enemy_count += game->sides[ol_seat_of(game, bot->id)] != side;
        if (bot->id != id &&
            ol_sweep_sees(swept >= 0 ? from : to, swept >= 0 ? to : from, offset)) {
            tick->scans[told->scan_count++] =
                (OlScan){bot->id, bot->state.body, scanned_energy(game, frame, bot)};
        }
    }
    for (int i = 0; i < frame->event_count && told->event_count + 2 <= MAX_TOLD; i++) {
        told->event_count += ol_tell_event(&game->events[frame->first_event + i], id,
                                           tick->events + told->event_count);
    }
}

// Virtual waves get any power. But a surfer dodges the real wave, so in a duel the wave before a
// shot gets that shot's.
static double next_power(const OlLoadedGame *game, int frame, const OlWorld *world,
                         OlRandom *random) {
    const int end = (int)ol_min(frame + SHOT_FRAMES, game->frame_count);
    for (int later = frame + 1; later < end && ol_is_duel(world); later++) {
        const OlEvent *events = game->events + game->frames[later].first_event;
        for (int i = 0; i < game->frames[later].event_count; i++) {
            if (events[i].type == OL_EVENT_BULLET_FIRED && events[i].bullet.owner == world->my_id) {
                return ol_clamp(events[i].bullet.power, OL_MIN_POWER, OL_MAX_POWER);
            }
        }
    }
    return ol_random_between(random, OL_MIN_POWER, OL_MAX_POWER);
}

// Of the brain's own gun and radar.
typedef struct Turns {
    double gun, radar; // with all that carries them
} Turns;

// The gun points at the nearest enemy, and fires when the recorded bot did.
static Turns turn_gun_and_radar(const OlLoadedGame *game, int frame, OlParts *parts) {
    const OlWorld *world = parts->tracks->world;
    const OlBotState *self = &world->self;
    const OlBotState *later = ol_loaded_bot_later(game, frame, 1, world->my_id);
    if (!later) {
        return (Turns){0};
    }
    int target = OL_NOBODY;
    const double aim =
        ol_nearest_enemies(parts->tracks, &target, 1)
            ? ol_bearing(later->body.position, ol_position_of(parts->tracks, target, world->turn))
            : self->gun_heading;
    const double body_turn = ol_wrap(later->body.heading - self->body.heading);
    OlCommand command = {0};
    command.fire_power = later->gun_heat > self->gun_heat ? parts->gun.usual_power : 0;
    command.gun_turn =
        ol_clamp(ol_wrap(aim - self->gun_heading - body_turn), -OL_MAX_GUN_TURN, OL_MAX_GUN_TURN);
    ol_turn_radar(&parts->radar, parts->tracks, later->body, target, aim, &command);
    return (Turns){body_turn + command.gun_turn, body_turn + command.gun_turn + command.radar_turn};
}

void ol_play_back(const OlLoadedGame *game, int seat, OlSettings settings, const OlWeights *weights,
                  void (*look)(void *context, const OlPlayback *seat), void *context) {
    OlGame told = {.rules = game->rules,
                   .my_id = game->ids[seat],
                   .turn_timeout_us = USUAL_TIMEOUT_US,
                   .weights = weights};
    for (int other = 0; other < game->seat_count; other++) {
        if (other != seat && game->sides[other] == game->sides[seat]) {
            told.teammate_ids[told.teammate_count++] = game->ids[other];
        }
    }
    OlOutlast *outlast = ol_must(OL_OUTLAST.create(&told, settings, 0));
    OlRandom random = {(uint64_t)seat};
    Turns turns = {0};
    for (int frame = 0; frame < game->frame_count; frame++) {
        const OlBotState *state = ol_loaded_bot(game, frame, told.my_id);
        if (!state) {
            continue;
        }
        OlBotState self = *state;
        self.radar_heading = ol_wrap(outlast->world.self.radar_heading + turns.radar);
        self.gun_heading = ol_wrap(outlast->world.self.gun_heading + turns.gun);
        Tick tick;
        make_tick(game, &game->frames[frame], told.my_id, self, turns.radar, &tick);
        OL_OUTLAST.observe(outlast, &tick.observation);
        OlParts *parts = ol_must(outlast->parts);
        if (!outlast->world.dead) {
            look(context, &(OlPlayback){game, frame, outlast->networks, parts, parts->tracks});
            turns = turn_gun_and_radar(game, frame, parts);
        }
        parts->gun.usual_power = next_power(game, frame, &outlast->world, &random);
    }
    OL_OUTLAST.destroy(outlast);
}

bool ol_true_meeting(const OlPlayback *seat, const OlQuestion *question, OlVec *position) {
    const OlWorld *world = seat->tracks->world;
    const int id = ol_contact_of(seat->tracks, question->target)->id;
    for (int moves = 0;; moves++) {
        const int ahead = question->shot_turn + moves - world->turn;
        const OlBotState *target = ol_loaded_bot_later(seat->game, seat->frame, ahead, id);
        if (!target) {
            return false;
        }
        *position = target->body.position;
        if ((moves + 1) * ol_bullet_speed(question->power) >=
            ol_distance(question->origin, *position)) {
            return true;
        }
    }
}

const OlEvent *ol_true_shot(const OlPlayback *seat, const OlEnemyWave *wave) {
    const OlWorld *world = seat->tracks->world;
    const int told = seat->frame - (world->turn - wave->circle.turn - 1);
    const int slack = wave->doubt * 2 + TURN_SLACK;
    for (int frame = told > slack ? told - slack : 0; frame <= told + slack && frame <= seat->frame;
         frame++) {
        for (int i = 0; i < seat->game->frames[frame].event_count; i++) {
            const OlEvent *event = &seat->game->events[seat->game->frames[frame].first_event + i];
            if (event->type == OL_EVENT_BULLET_FIRED &&
                event->bullet.owner == ol_contact_of(seat->tracks, wave->shooter)->id &&
                fabs(event->bullet.power - wave->power) < SAME_SHOT_POWER) {
                return event;
            }
        }
    }
    return NULL;
}

double ol_true_angle(const OlPlayback *seat, const OlForecast *aim, const OlEvent *shot) {
    const OlQuestion *question = &aim->question;
    const OlVec target = ol_position_of(seat->tracks, question->target, question->known_turn);
    const double range = ol_distance(shot->bullet.position, target);
    return ol_bearing(question->origin,
                      ol_project(shot->bullet.position, shot->bullet.heading, range));
}
