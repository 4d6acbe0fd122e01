// What floats over the picture: the status line, messages, progress, and the hover text.
#include <inttypes.h>

#include "base/clock.h"
#include "viewer/layout/parts.h"

constexpr float STATUS_HEIGHT = 2.7F;
constexpr float WIDEST_TEXT = 38.0F;

static const UiPoint FITTED = {0, 0};

static void draw_stats(const App *app) {
    const RenderStats stats = renderer_stats(app->renderer);
    char text[256];
    snprintf(text, sizeof text,
             "%.1f ms a frame\n%" PRId64 " triangles\n%" PRId64 " draw calls\npass %d of %d",
             app->frame_ms, stats.triangles, stats.draw_calls, app->passes,
             quality_passes(app->quality));
    ui_begin_box("stats", (UiPoint){1, 1}, (UiPoint){11, 0}, false);
    ui_text(text, UI_PLAIN, 0);
    ui_end_box();
}

static void draw_message(const App *app, float room) {
    ui_begin_note("message", (UiPoint){0.5F, 1});
    ui_text(app->message, app->message_is_error ? UI_ERROR : UI_PLAIN,
            CLAMP(room - 3.2F, 4, WIDEST_TEXT));
    ui_end_box();
}

static void draw_title(const char *title, float room) {
    ui_begin_box("title", (UiPoint){0, 0}, FITTED, false);
    ui_text(title, UI_ACCENT, CLAMP(room / 2, 4, WIDEST_TEXT));
    ui_name_last("title");
    ui_end_box();
}

static void draw_progress(App *app) {
    const double progress = runner_progress(app->runner);
    const bool shows_its_own =
        app->layout.dialog == DIALOG_SCENES || app->layout.dialog == DIALOG_SEEDS;
    if (progress < 0 || shows_its_own) {
        return;
    }
    ui_begin_box("progress", (UiPoint){0.5F, app->shown ? 0 : 0.5F}, FITTED, true);
    ui_text("Working…", UI_DIM, 16);
    ui_progress((float)progress, 16);
    if (app->shown && ui_button("Cancel (Esc)###Cancel the job", 1, false)) {
        runner_cancel(app->runner);
    }
    ui_end_box();
}

static void choose_hint(const App *app, char *hint, size_t size) {
    const Tool *tool = tool_held(app);
    const Status *status = &app->shown->status;
    if (tool_takes_drags(app)) {
        snprintf(hint, size, "Right-drag orbits. Esc puts %s down.", tool->name);
    } else if (tool) {
        snprintf(hint, size, "%s", status->prompt ? status->prompt : tool->help);
    } else if (status->click.help) {
        snprintf(hint, size, "Click to %s.", status->click.help);
    } else {
        snprintf(hint, size, "%s",
                 status->place[0] ? "" : "Drag orbits, right-drag pans, and the wheel zooms.");
    }
}

static void draw_status_line(const App *app, float room) {
    const char *place = app->shown->status.place;
    char hint[160];
    choose_hint(app, hint, sizeof hint);
    const bool has_hint = *hint && ui_text_width(place) + ui_text_width(hint) + 4.5F < room;
    if (!*place && !has_hint) {
        return;
    }
    ui_begin_box("status", (UiPoint){0, 1}, FITTED, false);
    if (*place) {
        ui_text(place, UI_PLAIN, 100);
        ui_name_last(place);
    }
    if (*place && has_hint) {
        ui_gap(1.2F);
    }
    if (has_hint) {
        ui_text(hint, UI_DIM, 100);
    }
    ui_end_box();
}

static void draw_about_scene(App *app, UiRect area) {
    const Status *status = &app->shown->status;
    tool_draw_ring(app);
    if (!app->layout.is_hidden) {
        draw_status_line(app, area.width);
        charts_draw(app);
    }
    if (status->title[0] && !app->layout.is_hidden) {
        draw_title(status->title, area.width);
    }
    if (status->hover[0] && !tool_held(app) && app->input.drag == DRAG_NONE &&
        !ui_covers(app->input.x, app->input.y)) {
        ui_tooltip(status->hover);
    }
}

void overlays_draw(App *app) {
    UiRect area = layout_free_area(app);
    if (app->shown && !app->walk.is_on) {
        draw_about_scene(app, area);
        recovery_draw(app);
    }
    draw_progress(app);
    area.height -= STATUS_HEIGHT;
    ui_use_area(area);
    if (app->layout.shows_stats) {
        draw_stats(app);
    }
    if (clock_seconds() < app->message_until) {
        draw_message(app, area.width);
    }
}
