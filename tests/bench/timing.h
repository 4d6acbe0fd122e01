#pragma once

#include <stdlib.h>

#include "base/clock.h"

static inline int timing_ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, timing_ascending);
    return values[count / 2];
}
