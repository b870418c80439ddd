// Sits the flagship's mind in one bot's seat of a recorded game. It goes where that bot went, but
// turns its own radar, and is told only what that radar and that bot's events would tell.
#ifndef OUTLAST_ARENA_TRAINING_SEAT_H
#define OUTLAST_ARENA_TRAINING_SEAT_H

#include "arena/training/film.h"
#include "strategy/flagship/mind.h"

typedef struct OlSeat {
    const OlFilm *film;
    int frame; // just observed
    OlMind *mind;
} OlSeat;

// Calls `look` after every turn that the bot in that seat lived through.
void ol_replay_seat(const OlFilm *film, int seat, OlSettings settings,
                    void (*look)(void *context, const OlSeat *seat), void *context);

// Whether this drill or wave began on the turn just observed.
static inline bool ol_is_new_drill(const OlSeat *seat, const OlDrill *drill) {
    return drill->live && drill->forecast.question.shot_turn == seat->mind->world.turn + 1;
}

static inline bool ol_is_new_wave(const OlSeat *seat, const OlWave *wave) {
    return wave->live && wave->found_turn == seat->mind->world.turn;
}

// Where the drill's bullet would have met its target. False if the target died first.
bool ol_true_meeting(const OlSeat *seat, const OlQuestion *question, OlVec *position);

// The event of the shot that a wave stands for; NULL if the ledger was mistaken.
const OlEvent *ol_true_shot(const OlSeat *seat, const OlWave *wave);

// The angle, from the wave's supposed origin, at which that shot passed the aim's target.
double ol_true_angle(const OlSeat *seat, const OlForecast *aim, const OlEvent *shot);

#endif
