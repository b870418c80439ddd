// Makes the forecasts, and keeps all that this game has taught us of how each bot moves and aims.
#ifndef OUTLAST_FLAGSHIP_PREDICT_FORECASTER_H
#define OUTLAST_FLAGSHIP_PREDICT_FORECASTER_H

#include "strategy/flagship/predict/features.h"
#include "strategy/flagship/predict/weights.h"

typedef struct OlForecaster OlForecaster;

// NULL when out of memory. It reads its arguments for as long as it lives.
OlForecaster *ol_forecaster_create(const OlTuning *tuning, const OlKernels *kernels,
                                   const OlNetworks *networks, const OlTracks *tracks,
                                   const OlHitLog *hits);
void ol_forecaster_destroy(OlForecaster *forecaster); // accepts NULL

// Logs what the tracks' latest update added.
void ol_log_movement(OlForecaster *forecaster);

// Logs a shot of any bot, after its forecasts.
void ol_log_shot(OlForecaster *forecaster, int shooter, double power, int turn);

// Our own shots go to the gun's network, and anyone else's to the aim's.
void ol_forecast(OlForecaster *forecaster, OlQuestion question, OlForecast *forecast);

// Where the bot should be on that turn, by how it went on from like situations.
OlVec ol_expected_position(OlForecaster *forecaster, int bot, int turn);

// ol_write_character for this enemy.
void ol_describe_enemy(OlForecaster *forecaster, int enemy, float inputs[OL_CHARACTER_INPUTS]);

// Adapts to the forecast's enemy. The arguments are as for ol_output_gradient.
void ol_learn_outcome(OlForecaster *forecaster, const OlForecast *forecast, const float *truth,
                      float chosen, float expected);

// The forecast's bullet hit at this angle; its target was at this angle as the wave passed.
void ol_log_hit(OlForecaster *forecaster, const OlForecast *forecast, double angle);
void ol_log_visit(OlForecaster *forecaster, const OlForecast *forecast, double angle);

#endif
