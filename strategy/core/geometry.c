#include <outlast/geometry.h>

#include <assert.h>

// Taylor series: on [-pi/4, pi/4] the first term left out is below 1e-16.
static OlVec direction_near_zero(double x) {
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double sine_tail =
        (-1.0 / 6 + x2 * (1.0 / 120)) +
        x4 * ((-1.0 / 5040 + x2 * (1.0 / 362880)) +
              x4 * ((-1.0 / 39916800 + x2 * (1.0 / 6227020800)) - x4 * (1.0 / 1307674368000)));
    const double cosine_tail = (-1.0 / 2 + x2 * (1.0 / 24)) +
                               x4 * ((-1.0 / 720 + x2 * (1.0 / 40320)) +
                                     x4 * ((-1.0 / 3628800 + x2 * (1.0 / 479001600)) +
                                           x4 * (-1.0 / 87178291200 + x2 / 20922789888000)));
    return (OlVec){1.0 + x2 * cosine_tail, x + x * x2 * sine_tail};
}

OlVec ol_direction(double angle) {
    // pi/2 in two pieces; the first is short enough for its multiples to be exact.
    const double quarter_head = 1.57079632673412561417;
    const double quarter_tail = 6.07710050650619224932e-11;
    const double bounded = ol_clamp(angle, -1e6, 1e6);
    const int quarters = (int)(bounded * (2 / OL_PI) + (bounded < 0 ? -0.5 : 0.5));
    const OlVec v =
        direction_near_zero(bounded - quarters * quarter_head - quarters * quarter_tail);
    switch ((unsigned)quarters % 4) {
    case 0:
        return v;
    case 1:
        return (OlVec){-v.y, v.x};
    case 2:
        return (OlVec){-v.x, -v.y};
    default:
        return (OlVec){v.y, -v.x};
    }
}

// The arctangent of a slope in [0, 1]: the nearest eighth's, plus a short series for the rest.
static double arctangent(double slope) {
    static const double OF_EIGHTHS[] = {
        0.0,
        0.12435499454676144,
        0.24497866312686414,
        0.35877067027057225,
        0.4636476090008061,
        0.5585993153435624,
        0.6435011087932844,
        0.7188299996216245,
        OL_PI / 4,
    };
    const int eighths = (int)(slope * 16 + 1) / 2;
    assert(eighths >= 0 && eighths <= 8);
    const double t = (8 * slope - eighths) / (8 + slope * eighths);
    const double t2 = t * t;
    const double t4 = t2 * t2;
    const double tail = (-1.0 / 3 + t2 * (1.0 / 5)) +
                        t4 * ((-1.0 / 7 + t2 * (1.0 / 9)) + t4 * (-1.0 / 11 + t2 * (1.0 / 13)));
    return OF_EIGHTHS[eighths] + (t + t * t2 * tail);
}

double ol_angle(OlVec v) {
    const double x = fabs(v.x);
    const double y = fabs(v.y);
    const double slope = y > x ? x / y : y / x;
    if (isnan(slope)) {
        return 0.0;
    }
    const double in_quadrant = y > x ? OL_PI / 2 - arctangent(slope) : arctangent(slope);
    const double in_half = v.x < 0 ? OL_PI - in_quadrant : in_quadrant;
    return v.y < 0 ? -in_half : in_half;
}

double ol_exp(double x) {
    const double ln2 = 0.69314718055994530942;
    const double bounded = ol_clamp(x, -700, 700);
    const double doublings = floor(bounded / ln2 + 0.5);
    const double rest = bounded - doublings * ln2;
    double sum = 1.0;
    for (int term = 12; term > 0; term--) {
        sum = 1.0 + sum * rest / term;
    }
    return ldexp(sum, (int)doublings);
}

bool ol_segment_meets_circle(OlVec from, OlVec to, OlVec centre, double radius) {
    const OlVec along = ol_sub(to, from);
    const double span = ol_dot(along, along);
    const double share = span > 0 ? ol_clamp(ol_dot(ol_sub(centre, from), along) / span, 0, 1) : 0;
    return ol_distance_squared(ol_add(from, ol_scale(along, share)), centre) <= radius * radius;
}

// They meet unless one of three axes separates them: x, y or the segment's normal.
bool ol_segment_meets_square(OlVec from, OlVec to, OlVec centre, double half_side) {
    const OlVec half = ol_scale(ol_sub(to, from), 0.5);
    const OlVec offset = ol_sub(ol_add(from, half), centre);
    return fabs(offset.x) <= half_side + fabs(half.x) &&
           fabs(offset.y) <= half_side + fabs(half.y) &&
           fabs(ol_cross(half, offset)) <= half_side * (fabs(half.x) + fabs(half.y));
}
