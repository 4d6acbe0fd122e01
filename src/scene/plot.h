// The latest values of a few figures over time, and the round numbers to mark their axes with.
#pragma once

#include "base/stream.h"

enum { PLOT_POINTS = 300, PLOT_MAX_SERIES = 24 };

typedef struct Plot {
    char title[64];
    const char *time_unit;   // under the level axis
    const char *series_name; // in the legend, where they are numbered if there are several
    int series_count, point_count;
    double times[PLOT_POINTS];
    double levels[PLOT_MAX_SERIES][PLOT_POINTS];
} Plot;

// A point at the last one's time replaces it. Once the plot is full, the oldest goes.
void plot_add(Plot *plot, double time, const double *levels, int count);

// Its points, for this run of the program alone to read back.
void plot_write(const Plot *plot, Sink sink);
void plot_read(Plot *plot, Reader *reader);

// Marks are at the multiples of `step` from `low` to `high`.
typedef struct Axis {
    double low, high, step;

} Axis;

// Each holds all the points, with about so many steps. The plot has a point.
Axis plot_level_axis(const Plot *plot, int steps);
Axis plot_time_axis(const Plot *plot, int steps);
