#include "arena/training/encounters.h"

#include "arena/system/memory.h"

#include <stdlib.h>
#include <strings.h>

#define FADING (1 - 1.0 / OL_HAZARD_TURNS * 1.6) // per turn: the mean look-ahead is about 30 turns
#define PER_HORIZON (OL_HAZARD_TURNS * (1 - FADING))
enum { SPACING = 16, LONGEST_FLIGHT = 150 };

// Sums over the future, for every pair of seats; built up from the end of the round.
typedef struct Future {
    double damage[OL_MAX_BOTS][OL_MAX_BOTS]; // by shooter and victim
    double life[OL_MAX_BOTS];
} Future;

// The turn of the latest hit this round before a frame, by shooter and victim; 0 if there is none.
static void find_past_hits(const OlLoadedGame *game, int frame,
                           int turns[OL_MAX_BOTS][OL_MAX_BOTS]) {
    memset(turns, 0, (size_t)game->seat_count * sizeof *turns);
    const OlLoadedTurn *now = &game->frames[frame];
    for (const OlLoadedTurn *then = now; then >= game->frames && then->round == now->round;
         then--) {
        for (int e = then->first_event; e < then->first_event + then->event_count; e++) {
            const OlEvent *hit = &game->events[e];
            if (hit->type == OL_EVENT_BULLET_HIT_BOT) {
                int *turn =
                    &turns[ol_seat_of(game, hit->bullet.owner)][ol_seat_of(game, hit->victim)];
                *turn = *turn ? *turn : then->turn;
            }
        }
    }
}

// The event in which a bullet that was fired on this frame hits a bot, or NULL.
static const OlEvent *find_hit(const OlLoadedGame *game, int frame, const OlBullet *bullet) {
    for (int i = frame; i < game->frame_count && i < frame + LONGEST_FLIGHT &&
                        game->frames[i].round == game->frames[frame].round;
         i++) {
        for (int e = 0; e < game->frames[i].event_count; e++) {
            const OlEvent *event = &game->events[game->frames[i].first_event + e];
            if (event->type == OL_EVENT_BULLET_HIT_BOT && event->bullet.id == bullet->id &&
                event->bullet.owner == bullet->owner) {
                return event;
            }
        }
    }
    return NULL;
}

static void step_back(const OlLoadedGame *game, int frame, Future *future) {
    for (int a = 0; a < game->seat_count; a++) {
        future->life[a] =
            future->life[a] * FADING + (ol_loaded_bot(game, frame, game->ids[a]) != NULL);
        for (int b = 0; b < game->seat_count; b++) {
            future->damage[a][b] *= FADING;
        }
    }
    for (int e = 0; e < game->frames[frame].event_count; e++) {
        const OlEvent *fired = &game->events[game->frames[frame].first_event + e];
        const OlEvent *hit =
            fired->type == OL_EVENT_BULLET_FIRED ? find_hit(game, frame, &fired->bullet) : NULL;
        if (hit) {
            future->damage[ol_seat_of(game, hit->bullet.owner)][ol_seat_of(game, hit->victim)] +=
                ol_bullet_damage(hit->bullet.power);
        }
    }
}

// As is_flagship in arena/python/samples.py.
static bool is_flagship(const char *name) {
    return strncasecmp(name, "outlast", strlen("outlast")) == 0;
}

static void collect_frame(const OlLoadedGame *game, int index, const Future *future,
                          const OlNetwork *network, FILE *out) {
    const OlLoadedTurn *frame = &game->frames[index];
    const OlBotRecord *bots = &game->bots[frame->first_bot];
    int hits[OL_MAX_BOTS][OL_MAX_BOTS];
    find_past_hits(game, index, hits);
    for (int i = 0; i < frame->bot_count; i++) {
        const int us = ol_seat_of(game, bots[i].id);
        OlBotPlace places[OL_MAX_BOTS];
        OlHazardEnemy enemies[OL_MAX_BOTS];
        for (int j = 0; j < frame->bot_count; j++) {
            const int other = ol_seat_of(game, bots[j].id);
            places[j] = (OlBotPlace){bots[j].state.body, bots[j].state.energy,
                                     hits[other][us] ? frame->turn - hits[other][us] : OL_NO_HIT,
                                     hits[us][other] ? frame->turn - hits[us][other] : OL_NO_HIT,
                                     game->sides[other]};
        }
        int seats[OL_MAX_BOTS], count = 0; // of the enemies
        for (int j = 0; j < frame->bot_count; j++) {
            if (places[j].side != places[i].side) {
                seats[count] = ol_seat_of(game, bots[j].id);
                enemies[count++] = ol_hazard_enemy(&game->rules, places, frame->bot_count, i, j,
                                                   is_flagship(game->names[us]));
            }
        }
        for (int j = 0; j < count; j++) {
            const int enemy = seats[j];
            OlEncounter encounter = {.damage = {(float)(PER_HORIZON * future->damage[enemy][us]),
                                                (float)(PER_HORIZON * future->damage[us][enemy])},
                                     .exposure = (float)(future->life[us] * (1 - FADING)),
                                     .us = us,
                                     .enemy = enemy};
            ol_hazard_inputs(enemies, count, j, places[i].body, encounter.inputs);
            OlActivations activations;
            memcpy(encounter.outputs,
                   ol_network_run(network, ol_best_kernels(), encounter.inputs, &activations),
                   sizeof encounter.outputs);
            fwrite(&encounter, sizeof encounter, 1, out);
        }
    }
}

void ol_write_encounters(const OlLoadedGame *game, const OlNetwork *network, FILE *out) {
    Future *future = ol_array(1, sizeof *future);
    for (int frame = game->frame_count - 1; frame >= 0; frame--) {
        const OlLoadedTurn *now = &game->frames[frame];
        if (frame + 1 < game->frame_count && now[1].round != now->round) {
            memset(future, 0, sizeof *future);
        }
        // Few bots make few pairs, so those frames are sampled more often.
        if (frame % (now->bot_count > 3 ? SPACING : SPACING / 4) == 0) {
            collect_frame(game, frame, future, network, out);
        }
        step_back(game, frame, future);
    }
    free(future);
}
