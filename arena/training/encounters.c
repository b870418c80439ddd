#include "arena/training/encounters.h"

#include <strings.h>

#define LOOK_AHEAD 30.0 // turns; the mean delay of the shots that count
#define FADING (1 - 1 / LOOK_AHEAD)
enum { LATEST_HIT = 10 * (int)LOOK_AHEAD }; // turns

// Sums over what follows a frame, in which later turns count for less.
typedef struct Future {
    double damage[OL_MAX_BOTS][2]; // by the enemy's seat, and then as in OlEncounter
    double life;
} Future;

// The frame, after `after`, on which a bullet left that hits on `frame`; or 0.
static int find_shot(const OlLoadedGame *game, int after, int frame, const OlBullet *bullet) {
    for (int i = frame; i > after; i--) {
        for (int e = 0; e < game->frames[i].event_count; e++) {
            const OlEvent *event = &game->events[game->frames[i].first_event + e];
            if (event->type == OL_EVENT_BULLET_FIRED && event->bullet.id == bullet->id &&
                event->bullet.owner == bullet->owner) {
                return i;
            }
        }
    }
    return 0;
}

// What a hit of ours scores, with the bonus for a kill. It adds to the round's damage to that bot.
static double points_of(const OlLoadedGame *game, int frame, const OlEvent *hit, double *in_round) {
    const OlBotState *victim = ol_loaded_bot(game, frame - 1, hit->victim);
    const double energy = victim ? ol_max(victim->energy, 0) : 0;
    const double points = ol_terms_total(ol_hit_score(hit->bullet.power, energy, *in_round));
    *in_round += ol_min(ol_bullet_damage(hit->bullet.power), energy);
    return points;
}

static Future look_ahead(const OlPlayback *playback) {
    const OlLoadedGame *game = playback->game;
    const OlTracks *tracks = playback->tracks;
    const int now = playback->frame, us = tracks->world->my_id;
    double in_round[OL_MAX_BOTS] = {0};
    for (int i = 1; i < tracks->present_count; i++) {
        const int bot = tracks->present[i];
        in_round[ol_seat_of(game, ol_contact_of(tracks, bot)->id)] =
            playback->parts->hits.bots[bot].round_damage_from_us;
    }
    Future future = {0};
    for (int frame = now + 1; frame < game->frame_count && frame < now + LATEST_HIT &&
                              game->frames[frame].round == game->frames[now].round;
         frame++) {
        future.life += ol_loaded_bot(game, frame, us) ? pow(FADING, frame - now - 1) : 0;
        for (int e = 0; e < game->frames[frame].event_count; e++) {
            const OlEvent *hit = &game->events[game->frames[frame].first_event + e];
            const bool ours = hit->bullet.owner == us;
            if (hit->type != OL_EVENT_BULLET_HIT_BOT || (!ours && hit->victim != us)) {
                continue;
            }
            const int seat = ol_seat_of(game, ours ? hit->victim : hit->bullet.owner);
            const double amount = ours ? points_of(game, frame, hit, &in_round[seat])
                                       : ol_bullet_damage(hit->bullet.power);
            const int fired = find_shot(game, now, frame, &hit->bullet);
            future.damage[seat][ours ? OL_HAZARD_DEALT : OL_HAZARD_TAKEN] +=
                fired ? amount * pow(FADING, fired - now - 1) : 0;
        }
    }
    return future;
}

// As is_flagship in arena/python/samples.py.
static bool is_flagship(const char *name) {
    return strncasecmp(name, "outlast", strlen("outlast")) == 0;
}

void ol_write_encounters(void *out, const OlPlayback *playback) {
    const OlLoadedGame *game = playback->game;
    const OlWorld *world = playback->tracks->world;
    if (world->turn % OL_ENCOUNTER_TURNS != 0) {
        return;
    }
    const Future future = look_ahead(playback);
    OlHazards hazards;
    ol_list_hazards(&playback->parts->hazard, 1, 1, &hazards);
    OlEncounters sample = {
        .us = ol_seat_of(game, world->my_id), .in_duel = ol_is_duel(world), .count = hazards.count};
    for (int i = 0; i < hazards.count; i++) {
        OlEncounter *encounter = &sample.items[i];
        encounter->enemy = ol_seat_of(game, ol_contact_of(playback->tracks, hazards.bots[i])->id);
        encounter->exposure = (float)(future.life / LOOK_AHEAD);
        for (int kind = OL_HAZARD_TAKEN; kind <= OL_HAZARD_DEALT; kind++) {
            encounter->damage[kind] =
                (float)(future.damage[encounter->enemy][kind] * OL_HAZARD_TURNS / LOOK_AHEAD);
        }
        ol_hazard_inputs(hazards.enemies, hazards.count, i, world->self.body, encounter->inputs);
        encounter->inputs[OL_FLAGSHIP_INPUT] = is_flagship(game->names[sample.us]);
        OlActivations activations;
        memcpy(encounter->outputs,
               ol_network_run(hazards.network, ol_best_kernels(), encounter->inputs, &activations),
               sizeof encounter->outputs);
    }
    fwrite(&sample, sizeof sample, 1, out);
}
