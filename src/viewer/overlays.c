// What floats over the picture: messages, progress, the key list, the frame figures, the hover
// text.
#include <inttypes.h>

#include "base/clock.h"
#include "viewer/app.h"

static const UiPoint FITTED = {0, 0};

static void draw_keys(void) {
    static const char *const KEYS[][2] = {
        {"Drag", "orbit"},
        {"Right-drag, Shift-drag", "pan"},
        {"Wheel", "zoom toward the pointer"},
        {"F", "frame the scene"},
        {"1, 2, 3", "iso, top and front views"},
        {"P", "perspective or orthographic"},
        {"Space", "play or pause"},
        {", and .", "one tick back, and on"},
        {"R", "reset"},
        {"[ and ]", "previous and next seed"},
        {"Click", "open or shut a door; follow a troll"},
        {"L", "put a lure under the pointer"},
        {"Ctrl+click", "the two ends of a route"},
        {"Drag with a brush", "paint; right-drag orbits"},
        {"Ctrl+Z, Ctrl+Y", "undo and redo a stroke"},
        {"Ctrl+C, Ctrl+V, T", "copy, paste and turn a Life pattern"},
        {"Esc", "put the brush down; stop following"},
        {"Tab", "walk, and back"},
        {"Shift+Tab", "walk from the pointer"},
        {"W A S D, arrows", "on foot; Shift runs"},
        {"Arrows, Z, X, Enter", "play Puyo; N starts a new game"},
        {"Ctrl+O", "open a file, or drop one here"},
        {"Ctrl+S, Ctrl+Shift+S", "save, and save as"},
        {"F12, F9", "save a screenshot, record a video"},
        {"Ctrl+Shift+C", "copy the command for this view"},
        {"F3", "frame figures"},
        {"H", "hide the panel"},
        {"?", "this list"},
        {"Q", "quit"},
    };
    ui_begin_box("keys", (UiPoint){0.5F, 0.5F}, (UiPoint){26, 0}, true);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        ui_text(KEYS[i][0], UI_ACCENT, 0);
        ui_same_line(12);
        ui_text(KEYS[i][1], UI_PLAIN, 0);
    }
    ui_end_box();
}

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

// It keeps clear of the panel, which could hide it.
static void draw_line_box(const App *app, const char *id, UiPoint pivot, const char *text,
                          UiTone tone) {
    enum { WIDEST = 38, NARROWEST = 16 };
    const float window = (float)(app->frame.viewpoint.width / (ui_em() * ui_pixels_per_point()));
    const float room = window - PANEL_WIDTH - 3;
    ui_begin_box(id, (UiPoint){room < 1.5F * WIDEST ? 1 : pivot.x, pivot.y}, FITTED, false);
    ui_text(text, tone, CLAMP(room, NARROWEST, WIDEST));
    ui_end_box();
}

void overlays_draw(App *app) {
    const double progress = runner_progress(app->runner);
    if (progress >= 0) {
        ui_begin_box("progress", (UiPoint){0.5F, app->shown ? 0 : 0.5F}, FITTED, true);
        ui_text("Working…", UI_DIM, 16);
        ui_progress((float)progress, 16);
        if (app->shown && ui_button("Cancel", 1, false)) {
            runner_cancel(app->runner);
        }
        ui_end_box();
    }
    if (clock_seconds() < app->message_until) {
        draw_line_box(app, "message", (UiPoint){0.65F, 1}, app->message,
                      app->message_is_error ? UI_ERROR : UI_PLAIN);
    }
    if (app->shows_keys) {
        draw_keys();
    }
    if (!app->walk.is_on) {
        recovery_draw(app);
    }
    guard_draw(app);
    if (app->shows_stats) {
        draw_stats(app);
    }
    if (!app->shown || app->walk.is_on) {
        return;
    }
    const Status *status = &app->shown->status;
    brush_draw_preview(app);
    if (!app->hides_panel) {
        charts_draw(status);
    }
    if (status->title[0] && !app->hides_panel) {
        draw_line_box(app, "title", (UiPoint){1, 0}, status->title, UI_ACCENT);
    }
    if (status->hover[0] && !brush_is_held(app) && app->input.drag == DRAG_NONE &&
        !ui_covers(app->input.x, app->input.y)) {
        ui_tooltip(status->hover);
    }
}
