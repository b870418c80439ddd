// Trains a forecasting network on its samples, by maximum likelihood.
#ifndef OUTLAST_ARENA_TRAINING_FIT_H
#define OUTLAST_ARENA_TRAINING_FIT_H

#include "arena/training/adam.h"
#include "arena/training/samples.h"

// With `may_stray`, a shot can be meant for none of its cases. Shuffles the samples, reports each
// epoch to `log`, and returns the last one's mean log density on the rounds that were held out.
double ol_fit_forecasts(OlModel *model, OlDataSet *samples, bool may_stray, int epochs,
                        OlRandom *random, FILE *log);

#endif
