// The key to the colours, the legend of an overlay, and the plot of the gauges or the population.
#include "viewer/app.h"

#define WIDTH 15.0F
#define PLOT_HEIGHT 6.0F

static void draw_legend(const Legend *legend) {
    enum { BANDS = 48 };
    ui_text(legend->title, UI_PLAIN, WIDTH + 1);
    ui_begin_canvas(WIDTH, 0.7F);
    for (int band = 0; band < BANDS; band++) {
        float colour[3];
        colour_from_scale(colour, (float)band / (BANDS - 1));
        const float left = WIDTH * ((float)band / BANDS - 0.5F);
        const float right = left + WIDTH / BANDS;
        ui_polygon((UiPoint[]){{left, -1}, {right, -1}, {right, 1}, {left, 1}}, 4,
                   colour_to_srgb(colour) << 8 | 0xFF);
    }
    ui_end_canvas();
    char text[32];
    snprintf(text, sizeof text, "%g or more", legend->most);
    ui_text("0", UI_DIM, WIDTH + 1);
    ui_same_line(WIDTH - 3.1F);
    ui_text(text, UI_DIM, WIDTH + 2);
}

static void draw_plot(const Plot *plot) {
    double low;
    double high;
    plot_range(plot, &low, &high);
    char text[128];
    snprintf(text, sizeof text, "%s: %.0f to %.0f", plot->title, low, high);
    ui_text(text, UI_PLAIN, WIDTH + 1);
    ui_begin_canvas(WIDTH, PLOT_HEIGHT);
    ui_polygon((UiPoint[]){{-WIDTH, -WIDTH}, {WIDTH, -WIDTH}, {WIDTH, WIDTH}, {-WIDTH, WIDTH}}, 4,
               0x232833FF);
    for (int gauge = 0; gauge < plot->series_count; gauge++) {
        UiPoint points[PLOT_POINTS];
        for (int i = 0; i < plot->point_count; i++) {
            const double share = high > low ? (plot->levels[gauge][i] - low) / (high - low) : 0.5;
            points[i] = (UiPoint){WIDTH * ((float)i / (PLOT_POINTS - 1) - 0.5F),
                                  0.94F * PLOT_HEIGHT * (0.5F - (float)share)};
        }
        ui_line(points, plot->point_count, 0.11F, SERIES_COLOURS[gauge % SERIES_COUNT] << 8 | 0xFF);
    }
    ui_end_canvas();
}

static void draw_swatch(const Swatch *swatch) {
    ui_begin_canvas(0.7F, 1);
    ui_polygon((UiPoint[]){{-1, -0.35F}, {1, -0.35F}, {1, 0.35F}, {-1, 0.35F}}, 4,
               swatch->srgb << 8 | 0xFF);
    ui_end_canvas();
    ui_same_line(0);
    ui_text(swatch->text, UI_PLAIN, 30);
}

void charts_draw(const Status *status) {
    const bool has_plot = status->plot.series_count > 0 && status->plot.point_count > 0;
    if (!status->legend.title && !has_plot && status->swatch_count == 0) {
        return;
    }
    ui_begin_box("charts", (UiPoint){1, status->title[0] ? 0.12F : 0}, (UiPoint){0, 0}, false);
    for (int i = 0; i < status->swatch_count; i++) {
        draw_swatch(&status->swatches[i]);
    }
    if (status->legend.title) {
        draw_legend(&status->legend);
    }
    if (has_plot) {
        draw_plot(&status->plot);
    }
    ui_end_box();
}
