#include "arena/training/seat.h"

#include "arena/common/memory.h"
#include "strategy/flagship/tactics/lookout.h"

#include <outlast/random.h>
#include <stdlib.h>

#define USUAL_TIMEOUT_US 30000
#define SAME_SHOT_POWER 0.05
enum { MAX_TOLD = 64, TURN_SLACK = 2 };

typedef struct Tick {
    OlObservation observation;
    OlScan scans[OL_MAX_BOTS];
    OlEvent events[MAX_TOLD];
} Tick;

static bool concerns(const OlEvent *event, int id) {
    switch (event->type) {
    case OL_EVENT_BOT_DEATH:
        return true;
    case OL_EVENT_BULLET_HIT_BOT:
        return event->bullet.owner == id || event->victim == id;
    case OL_EVENT_BULLET_HIT_BULLET:
        return event->bullet.owner == id || event->other_bullet.owner == id;
    case OL_EVENT_BULLET_FIRED:
    case OL_EVENT_BULLET_HIT_WALL:
        return event->bullet.owner == id;
    case OL_EVENT_BOT_HIT_WALL:
        return event->victim == id;
    default:
        return event->bot == id;
    }
}

static double scanned_energy(const OlFilm *film, const OlFrame *frame, const OlBotRecord *bot) {
    double energy = bot->state.energy;
    for (int i = 0; i < frame->event_count && !film->rules.scans_follow_hits; i++) {
        const OlEvent *event = &film->events[frame->first_event + i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT) {
            energy += event->victim == bot->id ? event->damage : 0;
            energy -= event->bullet.owner == bot->id ? ol_bullet_refund(event->bullet.power) : 0;
        }
    }
    return energy;
}

// `self` has the radar's heading at the end of a sweep of `swept`.
static void make_tick(const OlFilm *film, const OlFrame *frame, int id, OlBotState self,
                      double swept, Tick *tick) {
    OlObservation *told = &tick->observation;
    *told = (OlObservation){.round = frame->round,
                            .turn = frame->turn,
                            .self = self,
                            .enemy_count = frame->bot_count - 1,
                            .scans = tick->scans,
                            .events = tick->events};
    const OlVec here = self.body.position;
    for (int i = 0; i < frame->bot_count; i++) {
        const OlBotRecord *bot = &film->bots[frame->first_bot + i];
        const OlVec there = bot->state.body.position;
        const double off = ol_wrap(ol_bearing(here, there) - (self.radar_heading - swept / 2));
        if (bot->id != id && ol_distance(here, there) < OL_RADAR_RANGE &&
            fabs(off) <= fabs(swept) / 2 + ol_half_width(&film->rules, here, there)) {
            tick->scans[told->scan_count++] =
                (OlScan){bot->id, bot->state.body, scanned_energy(film, frame, bot)};
        }
    }
    for (int i = 0; i < frame->event_count && told->event_count < MAX_TOLD; i++) {
        if (concerns(&film->events[frame->first_event + i], id)) {
            tick->events[told->event_count++] = film->events[frame->first_event + i];
        }
    }
}

void ol_replay_seat(const OlFilm *film, int seat, OlSettings settings,
                    void (*look)(void *context, const OlSeat *seat), void *context) {
    const OlGame game = {
        .rules = film->rules, .my_id = film->ids[seat], .turn_timeout_us = USUAL_TIMEOUT_US};
    OlMind *mind = ol_array(1, sizeof *mind);
    ol_mind_init(mind, &game, settings);
    OlLookout lookout = {0};
    OlRandom random = {(uint64_t)seat};
    double swept = 0;
    for (int frame = 0; frame < film->frame_count; frame++) {
        const OlBotState *state = ol_film_bot(film, frame, game.my_id);
        if (!state) {
            continue;
        }
        OlBotState self = *state;
        self.radar_heading = ol_wrap(mind->world.self.radar_heading + swept);
        Tick tick;
        make_tick(film, &film->frames[frame], game.my_id, self, swept, &tick);
        mind->drill_power = ol_random_between(&random, OL_MIN_POWER, OL_MAX_POWER);
        if (ol_mind_observe(mind, &tick.observation)) {
            look(context, &(OlSeat){film, frame, mind});
            int target = OL_NOBODY;
            ol_nearest_enemies(mind, &target, 1);
            swept = ol_look(&lookout, mind, self.body.position, 0, target);
        }
    }
    free(mind);
}

bool ol_true_meeting(const OlSeat *seat, const OlQuestion *question, OlVec *position) {
    const OlWorld *world = &seat->mind->world;
    const int id = world->contacts[question->target].id;
    for (int moves = 0;; moves++) {
        const int ahead = question->shot_turn + moves - world->turn;
        const OlBotState *target = ol_film_bot_later(seat->film, seat->frame, ahead, id);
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

const OlEvent *ol_true_shot(const OlSeat *seat, const OlWave *wave) {
    const OlWorld *world = &seat->mind->world;
    const int told = seat->frame - (world->turn - wave->ripple.turn - 1);
    const int slack = wave->doubt * 2 + TURN_SLACK;
    for (int frame = told > slack ? told - slack : 0; frame <= told + slack && frame <= seat->frame;
         frame++) {
        for (int i = 0; i < seat->film->frames[frame].event_count; i++) {
            const OlEvent *event = &seat->film->events[seat->film->frames[frame].first_event + i];
            if (event->type == OL_EVENT_BULLET_FIRED &&
                event->bullet.owner == world->contacts[wave->shooter].id &&
                fabs(event->bullet.power - wave->power) < SAME_SHOT_POWER) {
                return event;
            }
        }
    }
    return NULL;
}

double ol_true_angle(const OlSeat *seat, const OlForecast *aim, const OlEvent *shot) {
    const OlQuestion *question = &aim->question;
    const OlVec target = ol_player_position(seat->mind, question->target, question->known_turn);
    const double range = ol_distance(shot->bullet.position, target);
    return ol_bearing(question->origin,
                      ol_project(shot->bullet.position, shot->bullet.heading, range));
}
