// The key to the colours, the legend of an overlay, and the small plot.
#include "viewer/layout/parts.h"

constexpr float WIDTH = 17.0F;
constexpr float PLOT_HEIGHT = 8.0F;

void swatch_draw(uint32_t srgb, const char *text, UiTone tone) {
    ui_begin_canvas(0.7F, 1);
    ui_polygon((UiPoint[]){{-1, -0.35F}, {1, -0.35F}, {1, 0.35F}, {-1, 0.35F}}, 4,
               srgb << 8 | 0xFF);
    ui_end_canvas();
    ui_same_line(0);
    ui_text(text, tone, 30);
}

static void draw_legend(const Legend *legend) {
    enum { BANDS = 48 };
    ui_text(legend->title, UI_PLAIN, WIDTH);
    ui_begin_canvas(WIDTH, 2);
    for (int band = 0; band < BANDS; band++) {
        float colour[3];
        colour_from_scale(colour, (float)band / (BANDS - 1));
        const float left = WIDTH * ((float)band / BANDS - 0.5F);
        const float right = left + WIDTH / BANDS;
        ui_polygon((UiPoint[]){{left, -1}, {right, -1}, {right, -0.3F}, {left, -0.3F}}, 4,
                   colour_to_srgb(colour) << 8 | 0xFF);
    }
    char text[32];
    snprintf(text, sizeof text, "%g or more", legend->most);
    ui_canvas_text("0", (UiPoint){-WIDTH / 2, 1}, (UiPoint){0, 1}, UI_DIM);
    ui_canvas_text(text, (UiPoint){WIDTH / 2, 1}, (UiPoint){1, 1}, UI_DIM);
    ui_end_canvas();
}

static void draw_small_plot(App *app, const Plot *plot) {
    ui_caption(plot->title, UI_PLAIN, WIDTH - 7.6F);
    ui_same_line(0);
    if (ui_bar_button("Enlarge", 4, app->layout.dialog == DIALOG_PLOT)) {
        layout_toggle_dialog(app, DIALOG_PLOT);
    }
    ui_next_width(2.9F);
    if (ui_button("Hide", 1, false)) {
        app->layout.hides_plot = true;
    }
    plot_draw(plot, (UiPoint){WIDTH, PLOT_HEIGHT});
}

// Where the small plot would cover most of the picture, there is only the large one.
static void draw_plot_or_button(App *app, const Plot *plot) {
    const UiRect area = layout_free_area(app);
    const bool has_room = area.width > 2 * WIDTH && area.height > 4 * PLOT_HEIGHT;
    if (has_room && !app->layout.hides_plot && app->layout.dialog != DIALOG_PLOT) {
        draw_small_plot(app, plot);
        return;
    }
    ui_next_width(4);
    if (!ui_button("Plot", 1, app->layout.dialog == DIALOG_PLOT)) {
        return;
    }
    if (has_room) {
        app->layout.hides_plot = false;
    } else {
        layout_toggle_dialog(app, DIALOG_PLOT);
    }
}

void charts_draw(App *app) {
    const Status *status = &app->shown->status;
    const bool has_plot = status->plot.series_count > 0 && status->plot.point_count > 0;
    if (!status->legend.title && !has_plot && status->swatch_count == 0) {
        return;
    }
    ui_begin_box("charts", (UiPoint){1, 0}, (UiPoint){0, 0}, has_plot);
    for (int i = 0; i < status->swatch_count; i++) {
        swatch_draw(status->swatches[i].srgb, status->swatches[i].text, UI_PLAIN);
    }
    if (status->legend.title) {
        draw_legend(&status->legend);
    }
    if (has_plot) {
        draw_plot_or_button(app, &status->plot);
    }
    ui_end_box();
}
