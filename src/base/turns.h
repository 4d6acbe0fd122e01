// Angles in whole turns. The C library's trigonometry differs from one system to the next, so
// simulations use these series, which are good to six places and the same everywhere.
#pragma once

#include <math.h>

#include "base/common.h"

// The same angle, from -0.5 to 0.5. It must be within a turn and a half of 0.
static inline double turns_wrapped(double turns) {
    return turns - (turns > 0.5) + (turns < -0.5);
}

static inline double turns_sine(double turns) {
    turns = turns_wrapped(turns);
    const double x = 2 * M_PI * (fabs(turns) > 0.25 ? copysign(0.5, turns) - turns : turns);
    const double s = x * x;
    return x * (1 - s * (1.0 / 6 -
                         s * (1.0 / 120 - s * (1.0 / 5040 - s * (1.0 / 362880 - s / 39916800)))));
}

static inline double turns_cosine(double turns) {
    return turns_sine(turns + 0.25);
}

// The angle from +x toward +y of a vector; 0 if it has no length.
static inline double turns_of(double x, double y) {
    const double most = MAX(fabs(x), fabs(y));
    const double least = MIN(fabs(x), fabs(y));
    if (most == 0) {
        return 0;
    }
    // The series converges quickly within a sixteenth of a turn of 0 or of the diagonal.
    const bool is_diagonal = least > (M_SQRT2 - 1) * most;
    const double t = is_diagonal ? (least - most) / (least + most) : least / most;
    const double s = t * t;
    const double series =
        t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s * (1.0 / 11))))));
    double turns = series * (0.5 * M_1_PI) + (is_diagonal ? 0.125 : 0);
    turns = fabs(y) > fabs(x) ? 0.25 - turns : turns;
    return copysign(x < 0 ? 0.5 - turns : turns, y);
}
