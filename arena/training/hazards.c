#include "arena/training/hazards.h"

#include "arena/common/memory.h"

#include <stdlib.h>

#define FADING (1 - 1.0 / OL_HAZARD_TURNS * 1.6) // per turn: the mean look-ahead is about 30 turns
#define PER_HORIZON (OL_HAZARD_TURNS * (1 - FADING))
#define SKILL_RATE 2e-4F
#define SKILL_PULL 0.02F // toward the average bot
enum { SPACING = 16, LONGEST_FLIGHT = 150, BATCH = 1024 };

// Sums over the future, for every pair of seats; built up from the end of the round.
typedef struct Future {
    double damage[OL_MAX_BOTS][OL_MAX_BOTS]; // by shooter and victim
    double life[OL_MAX_BOTS];
} Future;

static int seat_of(const OlFilm *film, int id) {
    int seat = 0;
    while (seat + 1 < film->seat_count && film->ids[seat] != id) {
        seat++;
    }
    return seat;
}

// The event in which a bullet that was fired on this frame hits a bot, or NULL.
static const OlEvent *find_hit(const OlFilm *film, int frame, const OlBullet *bullet) {
    for (int i = frame; i < film->frame_count && i < frame + LONGEST_FLIGHT &&
                        film->frames[i].round == film->frames[frame].round;
         i++) {
        for (int e = 0; e < film->frames[i].event_count; e++) {
            const OlEvent *event = &film->events[film->frames[i].first_event + e];
            if (event->type == OL_EVENT_BULLET_HIT_BOT && event->bullet.id == bullet->id &&
                event->bullet.owner == bullet->owner) {
                return event;
            }
        }
    }
    return NULL;
}

static void step_back(const OlFilm *film, int frame, Future *future) {
    for (int a = 0; a < film->seat_count; a++) {
        future->life[a] =
            future->life[a] * FADING + (ol_film_bot(film, frame, film->ids[a]) != NULL);
        for (int b = 0; b < film->seat_count; b++) {
            future->damage[a][b] *= FADING;
        }
    }
    for (int e = 0; e < film->frames[frame].event_count; e++) {
        const OlEvent *fired = &film->events[film->frames[frame].first_event + e];
        const OlEvent *hit =
            fired->type == OL_EVENT_BULLET_FIRED ? find_hit(film, frame, &fired->bullet) : NULL;
        if (hit) {
            future->damage[seat_of(film, hit->bullet.owner)][seat_of(film, hit->victim)] +=
                ol_bullet_damage(hit->bullet.power);
        }
    }
}

static void collect_frame(const OlFilm *film, const OlFrame *frame, const Future *future,
                          OlEncounters *encounters) {
    const OlBotRecord *bots = &film->bots[frame->first_bot];
    OlStanding standings[OL_MAX_BOTS];
    for (int i = 0; i < frame->bot_count; i++) {
        standings[i] = (OlStanding){bots[i].state.body.position, bots[i].state.energy};
    }
    for (int pair = 0; pair < frame->bot_count * frame->bot_count; pair++) {
        const int i = pair / frame->bot_count, j = pair % frame->bot_count;
        if (i == j) {
            continue;
        }
        const int us = seat_of(film, bots[i].id), enemy = seat_of(film, bots[j].id);
        const OlRival rival = ol_rival(&film->rules, standings, frame->bot_count, i, j);
        const OlVec facing = ol_direction(bots[i].state.body.heading);
        OlEncounter encounter = {.damage = {(float)(PER_HORIZON * future->damage[enemy][us]),
                                            (float)(PER_HORIZON * future->damage[us][enemy])},
                                 .exposure = (float)(future->life[us] * (1 - FADING)),
                                 .us = encounters->bots + us,
                                 .enemy = encounters->bots + enemy};
        ol_hazard_inputs(&rival, (float)standings[i].position.x, (float)standings[i].position.y,
                         (float)facing.x, (float)facing.y, encounter.inputs, 1);
        encounters->items = ol_grow(encounters->items, encounters->count, sizeof encounter);
        encounters->items[encounters->count++] = encounter;
    }
}

void ol_collect_encounters(const OlFilm *film, OlEncounters *encounters) {
    Future *future = ol_array(1, sizeof *future);
    for (int frame = film->frame_count - 1; frame >= 0; frame--) {
        const OlFrame *now = &film->frames[frame];
        if (frame + 1 < film->frame_count && now[1].round != now->round) {
            memset(future, 0, sizeof *future);
        }
        // Few bots make few pairs, so those frames are sampled more often.
        if (frame % (now->bot_count > 3 ? SPACING : SPACING / 4) == 0) {
            collect_frame(film, now, future, encounters);
        }
        step_back(film, frame, future);
    }
    encounters->bots += film->seat_count;
    free(future);
}

typedef struct Skill {
    float hitting, being_hit; // logarithms of factors on the damage
} Skill;

// Returns the Poisson log-likelihood, less its constant, and moves the two skills along.
static float study(float output, float damage, float exposure, Skill *shooter, Skill *victim,
                   float *gradient) {
    const float log_rate = output + shooter->hitting + victim->being_hit;
    const float expected = exposure * ol_expf(log_rate);
    *gradient = damage - expected;
    shooter->hitting += SKILL_RATE * (*gradient - SKILL_PULL * shooter->hitting);
    victim->being_hit += SKILL_RATE * (*gradient - SKILL_PULL * victim->being_hit);
    return damage * log_rate - expected;
}

void ol_fit_hazard(OlPupil *pupil, const OlEncounters *encounters, int epochs, OlRandom *random,
                   FILE *log) {
    Skill *skills = ol_array(encounters->bots, sizeof *skills);
    for (int epoch = 0; epoch < epochs; epoch++) {
        double sum = 0;
        for (int i = 0; i < encounters->count; i++) {
            const OlEncounter *one = &encounters->items[ol_random_index(random, encounters->count)];
            Skill *us = &skills[one->us], *enemy = &skills[one->enemy];
            OlActivations activations;
            const float *outputs =
                ol_network_run(&pupil->network, pupil->kernels, one->inputs, &activations);
            float gradient[OL_BLOCK] = {0};
            sum += study(outputs[OL_HAZARD_TAKEN], one->damage[OL_HAZARD_TAKEN], one->exposure,
                         enemy, us, &gradient[OL_HAZARD_TAKEN]);
            sum += study(outputs[OL_HAZARD_DEALT], one->damage[OL_HAZARD_DEALT], one->exposure, us,
                         enemy, &gradient[OL_HAZARD_DEALT]);
            ol_pupil_blame(pupil, one->inputs, &activations, gradient);
            if (i % BATCH == BATCH - 1) {
                ol_pupil_step(pupil, (epoch + (double)i / encounters->count) / epochs);
            }
        }
        fprintf(log, "  epoch %d: log-likelihood %.4f on %d encounters\n", epoch + 1,
                sum / encounters->count, encounters->count);
    }
    free(skills);
}
