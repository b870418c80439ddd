// Single-precision arithmetic without branches or library calls, so that a loop over it vectorises
// and gives the same bits everywhere.
#ifndef OUTLAST_FLAGSHIP_KERNELS_FLOATS_H
#define OUTLAST_FLAGSHIP_KERNELS_FLOATS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

static inline float ol_minf(float a, float b) { return a < b ? a : b; }
static inline float ol_maxf(float a, float b) { return a > b ? a : b; }

static inline float ol_clampf(float value, float low, float high) {
    return ol_minf(ol_maxf(value, low), high);
}

// From 0 toward 1, reaching one half at `half`.
static inline float ol_squashf(float value, float half) { return value / (value + half); }

// Within 0.002%: a whole power of two written into the exponent, times a series for the rest.
static inline float ol_expf(float x) {
    const float doublings = ol_clampf(x, -60, 60) * 1.44269504F;
    const int32_t exponent = (int32_t)(doublings + 127.5F);
    const float rest = (doublings - (float)(exponent - 127)) * 0.69314718F;
    const int32_t bits = exponent << 23;
    float power = 0;
    memcpy(&power, &bits, sizeof power);
    const float tail = 1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120));
    return power * (1 + rest * (1 + rest * (0.5F + rest * tail)));
}

// Within 0.0002, for a positive x: the exponent, plus a series for the mantissa.
static inline float ol_logf(float x) {
    int32_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    const int32_t mantissa_bits = (bits & 0x7FFFFF) | 0x3F800000;
    float mantissa = 0;
    memcpy(&mantissa, &mantissa_bits, sizeof mantissa);
    const float t = (mantissa - 1) / (mantissa + 1);
    const float series = t * (2 + t * t * (2.0F / 3 + t * t * (2.0F / 5)));
    return (float)((bits >> 23) - 127) * 0.69314718F + series;
}

#endif
