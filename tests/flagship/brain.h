// The flagship with its parts in view, for tests that feed it scenes made by hand.
#ifndef OUTLAST_TESTS_FLAGSHIP_BRAIN_H
#define OUTLAST_TESTS_FLAGSHIP_BRAIN_H

#include "strategy/flagship/outlast.h"
#include "strategy/flagship/parts.h"
#include "tests/strategy/scene.h"

#include <stdlib.h>

static inline OlOutlast *create_flagship(void) {
    OlGame game = scene_game(false);
    game.turn_timeout_us = 30000;
    return OL_OUTLAST.create(&game, (OlSettings){0}, 1);
}

#endif
