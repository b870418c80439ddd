// 95% confidence intervals from independent samples, each of which may sum many dependent rounds.
#ifndef OUTLAST_ARENA_INTERVAL_H
#define OUTLAST_ARENA_INTERVAL_H

// NAN where there is too little to tell. Samples that all agree show nothing of their luck, and so
// give no interval.
typedef struct OlEstimate {
    double value, low, high;
} OlEstimate;

// Running sums for the ratio of two totals, such as a bot's points to all points. Start from zero.
typedef struct OlRatio {
    int count;
    double top, bottom;
    double top_squared, top_cubed, bottom_squared, product;
} OlRatio;

void ol_ratio_add(OlRatio *ratio, double top, double bottom);

// With a bottom of 1 in every sample, this is the mean and its usual t interval.
OlEstimate ol_ratio_estimate(const OlRatio *ratio);

// For "so many times as much": the interval is even on a logarithmic scale, and so stays positive.
OlEstimate ol_factor_estimate(const OlRatio *ratio);

// For successes among trials. Its interval does not shrink to nothing at 0 or 1.
OlEstimate ol_rate_estimate(const OlRatio *ratio);

// The mean of samples whose bottoms are 1, with an interval that may be looked at after every
// sample: for normal samples, the chance that it ever leaves out the true mean is at most
// `error_rate`. It is infinite for the first few.
OlEstimate ol_sequential_estimate(const OlRatio *samples, double error_rate);

// The 97.5th percentile of Student's t; NAN for less than one degree of freedom.
double ol_student_t(int degrees_of_freedom);

#endif
