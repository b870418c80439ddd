#include "interval.h"

#include <math.h>

double ol_student_t(int degrees_of_freedom) {
    static const double EXACT[] = {NAN,    12.7062, 4.3027, 3.1824, 2.7764,
                                   2.5706, 2.4469,  2.3646, 2.3060, 2.2622};
    if (degrees_of_freedom < (int)(sizeof EXACT / sizeof *EXACT)) {
        return EXACT[degrees_of_freedom > 0 ? degrees_of_freedom : 0];
    }
    // Fisher's expansion around the normal percentile, good to 0.0002 from here on.
    const double n = degrees_of_freedom;
    return 1.959964 + (2.372271 + (2.822499 + 2.555850 / n) / n) / n;
}

void ol_ratio_add(OlRatio *ratio, double top, double bottom) {
    ratio->count++;
    ratio->top += top;
    ratio->bottom += bottom;
    ratio->top_squared += top * top;
    ratio->bottom_squared += bottom * bottom;
    ratio->product += top * bottom;
}

static double quotient(const OlRatio *ratio) {
    return ratio->bottom > 0 ? ratio->top / ratio->bottom : NAN;
}

// By the delta method: from how far each sample's top is from what its bottom would predict.
static double variance(const OlRatio *ratio) {
    if (ratio->count < 2 || ratio->bottom <= 0) {
        return NAN;
    }
    const double value = quotient(ratio);
    const double residuals =
        ratio->top_squared - 2 * value * ratio->product + value * value * ratio->bottom_squared;
    return fmax(residuals, 0) * ratio->count / (ratio->count - 1) / (ratio->bottom * ratio->bottom);
}

OlEstimate ol_ratio_estimate(const OlRatio *ratio) {
    const double value = quotient(ratio);
    const double margin = ol_student_t(ratio->count - 1) * sqrt(variance(ratio));
    return (OlEstimate){value, value - margin, value + margin};
}

OlEstimate ol_factor_estimate(const OlRatio *ratio) {
    const OlEstimate plain = ol_ratio_estimate(ratio);
    const double spread = plain.value > 0 ? exp(plain.high / plain.value - 1) : NAN;
    return (OlEstimate){plain.value, plain.value / spread, plain.value * spread};
}

// Wilson's interval, for as many independent trials as the samples' variance is worth.
OlEstimate ol_rate_estimate(const OlRatio *ratio) {
    const double rate = quotient(ratio);
    const double observed = variance(ratio);
    if (isnan(observed)) {
        return (OlEstimate){rate, NAN, NAN};
    }
    const double of_one_trial = rate * (1 - rate);
    const double trials = of_one_trial > 0 && observed * ratio->bottom > of_one_trial
                              ? of_one_trial / observed
                              : ratio->bottom;
    const double t = ol_student_t(ratio->count - 1);
    const double pull = t * t / trials;
    const double centre = (rate + pull / 2) / (1 + pull);
    const double margin = sqrt(pull * (of_one_trial + pull / 4)) / (1 + pull);
    return (OlEstimate){rate, fmax(centre - margin, 0), fmin(centre + margin, 1)};
}

// The interval holds every mean against which the evidence, a t-test's likelihood ratio averaged
// over a normal prior on the effect size, has not reached 1 / error_rate. Under the true mean that
// evidence is a martingale, and Ville's inequality bounds the chance that it ever gets so far.
OlEstimate ol_sequential_estimate(const OlRatio *samples, double error_rate) {
    const double prior = 8; // in samples; makes the interval tightest from about 50 to 500 of them
    const double n = samples->count;
    const double mean = quotient(samples);
    if (samples->count < 2) {
        return (OlEstimate){mean, NAN, NAN};
    }
    const double spread = fmax(samples->top_squared / n - mean * mean, 0);
    const double bound = pow(error_rate * error_rate * prior / (n + prior), 1 / n);
    const double room = bound * (n + prior) - prior;
    const double margin = room > 0 ? sqrt(spread * (1 - bound) * (n + prior) / room) : NAN;
    return (OlEstimate){mean, mean - margin, mean + margin};
}
