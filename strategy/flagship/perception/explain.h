// The likeliest causes of one entry in the ledger.
#ifndef OUTLAST_FLAGSHIP_EXPLAIN_H
#define OUTLAST_FLAGSHIP_EXPLAIN_H

#include "strategy/flagship/mind.h"

#define OL_SAME_ENERGY 1e-5
enum { OL_MAX_HURTS = 2 };

typedef struct OlExplanation {
    double surprise;             // roughly minus the logarithm of its likelihood
    double shot;                 // the power that the bot fired, or 0
    OlWave *hurts[OL_MAX_HURTS]; // known waves that hit it, or NULL
    OlWave *refund;              // a known wave of its own that hit someone, or NULL
} OlExplanation;

OlExplanation ol_explain(OlMind *mind, int player);

#endif
