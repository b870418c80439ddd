#include "interval.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>

static const double ROUNDING = 1e-12; // the part of a sum of squares that is no real spread

// The weight, in samples, of the prior on the effect size. Less sees large effects sooner, and more
// sees small ones sooner.
static const double PRIOR_SAMPLES = 1.5;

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
    ratio->top_cubed += top * top * top;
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

static bool has_spread(const OlRatio *ratio) {
    return variance(ratio) * ratio->bottom * ratio->bottom > ROUNDING * ratio->top_squared;
}

OlEstimate ol_ratio_estimate(const OlRatio *ratio) {
    const double value = quotient(ratio);
    const double margin =
        has_spread(ratio) ? ol_student_t(ratio->count - 1) * sqrt(variance(ratio)) : NAN;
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

// Lai's confidence sequence holds every mean against which the evidence, a t-test's likelihood
// ratio averaged over a normal prior on the effect size, has not reached 1 / error_rate. Under the
// true mean that evidence is a martingale, and Ville's inequality bounds the chance that it ever
// gets so far. Skewed samples fool a t-test while few have come from their long tail, so that side
// is widened, by three times the leading term of Johnson's correction: they understate their skew.
OlEstimate ol_sequential_estimate(const OlRatio *samples, double error_rate) {
    assert(error_rate > 0 && error_rate < 1 && samples->bottom == samples->count);
    const double n = samples->count, mean = quotient(samples);
    if (!has_spread(samples)) {
        return (OlEstimate){mean, NAN, NAN};
    }
    const double weight = n + PRIOR_SAMPLES;
    const double bound = pow(error_rate * error_rate * PRIOR_SAMPLES / weight, 1 / n);
    const double room = bound * weight - PRIOR_SAMPLES;
    if (room <= 0) {
        return (OlEstimate){mean, -INFINITY, INFINITY};
    }
    const double reach = (1 - bound) * weight / room; // the margin squared, in variances
    const double spread = samples->top_squared / n - mean * mean;
    const double third_moment = samples->top_cubed / n - mean * (3 * spread + mean * mean);
    const double margin = sqrt(reach * spread), tail = reach * third_moment / spread;
    return (OlEstimate){mean, mean - margin + fmin(tail, 0), mean + margin + fmax(tail, 0)};
}
