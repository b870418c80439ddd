// A recipe is a brain made of five parts. Its default settings choose them and their parameters.
#ifndef OUTLAST_PUBLISHED_RECIPE_RECIPE_H
#define OUTLAST_PUBLISHED_RECIPE_RECIPE_H

#include <outlast/brain.h>

void *ol_recipe_create(const OlGame *game, OlSettings settings, uint64_t seed);
void ol_recipe_observe(void *state, const OlObservation *observation);
void ol_recipe_decide(void *state, OlCommand *command);
void ol_recipe_destroy(void *state);
const OlParam *ol_recipe_param_table(OlSettings settings, int index);

// The initialiser of an OlBrainType. `settings` is an array of OlSetting.
#define OL_RECIPE(recipe_name, recipe_summary, settings)                                           \
    {                                                                                              \
        .name = (recipe_name), .summary = (recipe_summary), .create = ol_recipe_create,            \
        .observe = ol_recipe_observe, .decide = ol_recipe_decide, .destroy = ol_recipe_destroy,    \
        .param_table = ol_recipe_param_table,                                                      \
        .defaults = {(settings), sizeof(settings) / sizeof(OlSetting)},                            \
    }

#endif
