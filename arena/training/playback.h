// Plays a recorded game back to the flagship, as one of its bots. It goes where that bot went, but
// turns its own radar, and is told only what that radar and that bot's events would tell.
#ifndef OUTLAST_ARENA_TRAINING_PLAYBACK_H
#define OUTLAST_ARENA_TRAINING_PLAYBACK_H

#include "arena/training/loaded_game.h"
#include "strategy/flagship/parts.h"

typedef struct OlPlayback {
    const OlLoadedGame *game;
    int frame; // just observed
    const OlNetworks *networks;
    const OlParts *parts;
    const OlTracks *tracks; // the parts'
} OlPlayback;

// Calls `look` after every turn that the bot in that seat lived through. `weights` may be NULL.
void ol_play_back(const OlLoadedGame *game, int seat, OlSettings settings, const OlWeights *weights,
                  void (*look)(void *context, const OlPlayback *seat), void *context);

// Whether this virtual or wave began on the turn just observed.
static inline bool ol_is_new_virtual_wave(const OlPlayback *seat,
                                          const OlVirtualWave *virtual_wave) {
    return virtual_wave->live &&
           virtual_wave->forecast.question.shot_turn == seat->tracks->world->turn + 1;
}

static inline bool ol_is_new_wave(const OlPlayback *seat, const OlEnemyWave *wave) {
    return wave->live && wave->found_turn == seat->tracks->world->turn;
}

// Where the virtual wave's bullet would have met its target. False if the target died first.
bool ol_true_meeting(const OlPlayback *seat, const OlQuestion *question, OlVec *position);

// The event of the shot that a wave stands for; NULL if there was none.
const OlEvent *ol_true_shot(const OlPlayback *seat, const OlEnemyWave *wave);

// The angle, from the wave's supposed origin, at which that shot passed the aim's target.
double ol_true_angle(const OlPlayback *seat, const OlForecast *aim, const OlEvent *shot);

#endif
