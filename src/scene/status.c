#include "scene/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void plot_add(Plot *plot, const float *levels, int count) {
    const bool is_full = plot->point_count == PLOT_POINTS;
    plot->series_count = count;
    plot->point_count += !is_full;
    for (int i = 0; i < count; i++) {
        memmove(plot->levels[i], plot->levels[i] + is_full, (PLOT_POINTS - 1) * sizeof(float));
        plot->levels[i][plot->point_count - 1] = levels[i];
    }
}

void status_add_swatch(Status *status, uint32_t srgb, const char *format, ...) {
    assert(status->swatch_count < (int)COUNT_OF(status->swatches));
    Swatch *swatch = &status->swatches[status->swatch_count++];
    swatch->srgb = srgb;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(swatch->text, sizeof swatch->text, format, arguments);
    va_end(arguments);
}
