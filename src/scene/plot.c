#include "scene/plot.h"

#include <math.h>
#include <string.h>

static void drop_oldest(Plot *plot) {
    const size_t size = (size_t)--plot->point_count * sizeof(double);
    memmove(plot->times, plot->times + 1, size);
    for (int series = 0; series < plot->series_count; series++) {
        memmove(plot->levels[series], plot->levels[series] + 1, size);
    }
}

void plot_add(Plot *plot, double time, const double *levels, int count) {
    assert(count <= PLOT_MAX_SERIES);
    plot->series_count = count;
    if (plot->point_count > 0 && plot->times[plot->point_count - 1] == time) {
        plot->point_count--;
    }
    if (plot->point_count == PLOT_POINTS) {
        drop_oldest(plot);
    }
    plot->times[plot->point_count] = time;
    for (int series = 0; series < count; series++) {
        plot->levels[series][plot->point_count] = levels[series];
    }
    plot->point_count++;
}

void plot_write(const Plot *plot, Sink sink) {
    const size_t size = (size_t)plot->point_count * sizeof(double);
    sink_i32(sink, plot->series_count);
    sink_i32(sink, plot->point_count);
    sink_bytes(sink, plot->times, size);
    for (int series = 0; series < plot->series_count; series++) {
        sink_bytes(sink, plot->levels[series], size);
    }
}

void plot_read(Plot *plot, Reader *reader) {
    plot->series_count = reader_i32(reader);
    plot->point_count = reader_i32(reader);
    const size_t size = (size_t)plot->point_count * sizeof(double);
    reader_bytes(reader, plot->times, size);
    for (int series = 0; series < plot->series_count; series++) {
        reader_bytes(reader, plot->levels[series], size);
    }
}

// Its step is 1, 2 or 5 times a power of ten, and at least 1.
static Axis axis_over(double low, double high, int steps) {
    const double rough = fmax((high - low) / steps, 1);
    const double power = pow(10, floor(log10(rough)));
    double step = 10 * power;
    if (rough <= power) {
        step = power;
    } else if (rough <= 2 * power) {
        step = 2 * power;
    } else if (rough <= 5 * power) {
        step = 5 * power;
    }
    return (Axis){low, high, step};
}

Axis plot_level_axis(const Plot *plot, int steps) {
    double low = INFINITY;
    double high = -INFINITY;
    for (int series = 0; series < plot->series_count; series++) {
        for (int i = 0; i < plot->point_count; i++) {
            low = fmin(low, plot->levels[series][i]);
            high = fmax(high, plot->levels[series][i]);
        }
    }
    if (low > high) { // none has a value
        low = high = 0;
    }
    Axis axis = axis_over(low, high, steps);
    axis.low = floor(low / axis.step) * axis.step;
    axis.high = fmax(ceil(high / axis.step) * axis.step, axis.low + axis.step);
    return axis;
}

Axis plot_time_axis(const Plot *plot, int steps) {
    const double first = plot->times[0];
    return axis_over(first, fmax(plot->times[plot->point_count - 1], first + steps), steps);
}
