// Gathers all that bears on a question, and answers it.
#ifndef OUTLAST_FLAGSHIP_EVIDENCE_H
#define OUTLAST_FLAGSHIP_EVIDENCE_H

#include "strategy/flagship/mind.h"

// Our own shots go to the gun's network, and anyone else's to the aim's.
// The networks must be trained again after any change to the evidence.
void ol_forecast(OlMind *mind, OlQuestion question, OlForecast *forecast);

// The experience that a question draws on: of its target if we shoot, else of its shooter.
static inline OlExperience *ol_experience(OlMind *mind, const OlQuestion *question) {
    return question->shooter == OL_US ? &mind->players[question->target].as_target
                                      : &mind->players[question->shooter].as_shooter;
}

#endif
