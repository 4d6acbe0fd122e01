// Where everything goes. A bar at the top is for files and the camera, and one at the bottom for
// time. Tools are at the left, and settings at the right.
#include "viewer/layout/parts.h"
#include "viewer/panels/panels.h"

constexpr float WIDTH_FOR_SIDE_PANEL = 50.0F; // ems; a narrower window shows it only when asked to

static bool shows_bars(const App *app) {
    return !app->layout.is_hidden && !app->walk.is_on;
}

bool layout_shows_side_panel(const App *app) {
    if (app->layout.side == SIDE_IF_ROOM) {
        return ui_window_size().x >= WIDTH_FOR_SIDE_PANEL;
    }
    return app->layout.side == SIDE_SHOWN;
}

// It does not wait for a scene, since the first is framed before it is shown.
UiRect layout_free_area(const App *app) {
    const UiPoint window = ui_window_size();
    if (!shows_bars(app)) {
        return (UiRect){0, 0, window.x, window.y};
    }
    const float right = layout_shows_side_panel(app) ? PANEL_WIDTH : 0;
    return (UiRect){TOOLBAR_WIDTH, BAR_HEIGHT, window.x - TOOLBAR_WIDTH - right,
                    window.y - 2 * BAR_HEIGHT};
}

// In a window so small that little is left, the picture ignores the bars.
static UiRect picture_area(const App *app) {
    const UiPoint window = ui_window_size();
    const UiRect area = layout_free_area(app);
    if (3 * area.width < window.x || 2 * area.height < window.y) {
        return (UiRect){0, 0, window.x, window.y};
    }
    return area;
}

FramingRoom layout_framing_room(const App *app) {
    const UiRect area = picture_area(app);
    return (FramingRoom){area.width / area.height, area.height / ui_window_size().y};
}

double layout_shift(const App *app) {
    const UiRect area = picture_area(app);
    return round((area.left + (area.width - ui_window_size().x) / 2) * ui_em() *
                 ui_pixels_per_point());
}

void layout_stop_jobs(App *app) {
    album_stop(app->layout.scenes);
    album_stop(app->layout.seeds);
}

void layout_open_dialog(App *app, Dialog dialog) {
    layout_stop_jobs(app);
    app->layout.dialog = dialog;
    app->ui_frames_due = MAX(app->ui_frames_due, 3);
    if (dialog != DIALOG_NONE) { // it would lie over the dialog
        app->message_until = 0;
    }
    if (dialog == DIALOG_SCENES) {
        scene_picker_open(app);
    } else if (dialog == DIALOG_SEEDS) {
        seed_gallery_open(app, app->settings.seed);
    } else if (dialog == DIALOG_EXPORT) {
        export_dialog_open(app);
    }
}

void layout_toggle_dialog(App *app, Dialog dialog) {
    browser_close(app);
    layout_open_dialog(app, app->layout.dialog == dialog ? DIALOG_NONE : dialog);
}

// A scene that fitted its room is fitted again when the window or the bars change that.
static void follow_room(App *app) {
    const FramingRoom room = layout_framing_room(app);
    const FramingRoom old = app->layout.room;
    if (app->walk.is_on || (room.aspect == old.aspect && room.height_share == old.height_share)) {
        return;
    }
    app->layout.room = room;
    if (app->shown && app->orbit.is_fitted && !app->recorder.video) {
        app_frame_scene(app);
    }
}

void layout_update(App *app) {
    follow_room(app);
    const bool has_new_scene = album_update(app->layout.scenes);
    if (album_update(app->layout.seeds) || has_new_scene) {
        app->ui_frames_due = MAX(app->ui_frames_due, 1);
    }
}

void layout_free(Layout *layout) {
    album_destroy(layout->scenes);
    album_destroy(layout->seeds);
    recent_free(&layout->recent);
}

void help_with_key(const char *help, Shortcut shortcut) {
    char text[256];
    snprintf(text, sizeof text, "%s", help);
    if (shortcut.key) {
        text_append(text, sizeof text, "  (%s)", shortcut_name(shortcut).text);
    }
    ui_help(text);
}

void dialog_begin(App *app, const char *title, float width) {
    enum { CLOSE_WIDTH = 6 };
    ui_begin_dialog(title, width);
    ui_caption(title, UI_ACCENT, ui_room_left() - CLOSE_WIDTH);
    ui_same_line(0);
    if (ui_button("Close (Esc)###Close", 1, false)) {
        layout_open_dialog(app, DIALOG_NONE);
    }
}

static void draw_summary(App *app) {
    dialog_begin(app, "The end of the walk", 28);
    ui_text(app->walk.summary, UI_PLAIN, 0);
    ui_name_last("summary");
    ui_end_box();
}

static void draw_dialog(App *app) {
    static void (*const DRAW[])(App *) = {
        [DIALOG_KEYS] = key_list_draw,      [DIALOG_SCENES] = scene_picker_draw,
        [DIALOG_SEEDS] = seed_gallery_draw, [DIALOG_EXPORT] = export_dialog_draw,
        [DIALOG_PLOT] = plot_dialog_draw,   [DIALOG_SUMMARY] = draw_summary,
    };
    if (app->layout.dialog != DIALOG_NONE) {
        DRAW[app->layout.dialog](app);
    }
}

static void draw_bars(App *app) {
    const UiPoint window = ui_window_size();
    const UiRect area = layout_free_area(app);
    top_bar_draw(app, (UiRect){0, 0, window.x, BAR_HEIGHT});
    time_bar_draw(app, (UiRect){0, window.y - BAR_HEIGHT, window.x, BAR_HEIGHT});
    toolbar_draw(app, (UiRect){0, area.top, TOOLBAR_WIDTH, area.height});
    if (layout_shows_side_panel(app)) {
        side_panel_draw(app, (UiRect){window.x - PANEL_WIDTH, area.top, PANEL_WIDTH, area.height});
    }
}

void layout_draw(App *app) {
    ui_use_area(layout_free_area(app));
    if (app->shown) {
        if (shows_bars(app)) {
            draw_bars(app);
        }
        panels_draw(app);
        draw_dialog(app);
    }
    if (app->browser.is_open) {
        browser_draw(app);
    }
    overlays_draw(app);
    guard_draw(app);
}
