// The bar at the top: the scene's name, its files, and the camera's views.
#include "viewer/layout/parts.h"

constexpr float WIDEST_NAME = 16.0F;
constexpr float FILES_WIDTH = 26.0F;
constexpr float VIEWS_WIDTH = 17.5F;
constexpr float FIT_WIDTH = 3.2F;
constexpr float WINDOW_WIDTH = 8.6F;

static void draw_name(App *app, float room) {
    char name[96];
    text_copy_plain(name, sizeof name - 8, path_name(app_scene_name(app)));
    if (ui_bar_button("Scenes", 0, app->layout.dialog == DIALOG_SCENES)) {
        layout_toggle_dialog(app, DIALOG_SCENES);
    }
    ui_help("Choose a bundled scene by its picture, or a recent file");
    if (room > 3) {
        text_append(name, sizeof name, "%s", app_has_unsaved_edits(app) ? " •" : "");
        ui_gap(0.6F);
        ui_caption(name, UI_ACCENT, fminf(room, CLAMP(ui_text_width(name) + 0.6F, 8, WIDEST_NAME)));
        ui_same_line(0);
    }
}

static void draw_record_button(App *app) {
    char label[48] = "Record###Record";
    if (app->recorder.video) {
        snprintf(label, sizeof label, "Stop %d s###Record", recorder_whole_seconds(app));
    }
    if (ui_bar_button(label, app->recorder.video ? 5 : 0, app->recorder.video)) {
        recorder_toggle(app);
    }
    help_with_key("Start or stop a video of what you see", (Shortcut){KEY_F9});
}

static void draw_files(App *app) {
    if (ui_bar_button("Open", 0, app->browser.is_open && !app->browser.is_saving)) {
        browser_open(app);
    }
    help_with_key("Open a map, a model, a pattern or a save",
                  (Shortcut){'o', .with_control = true});
    if (ui_bar_button("Save", 0, app_has_unsaved_edits(app))) {
        app_save(app);
    }
    help_with_key("Save everything, to go on later", (Shortcut){'s', .with_control = true});
    if (ui_bar_button("Export", 0, app->layout.dialog == DIALOG_EXPORT)) {
        layout_toggle_dialog(app, DIALOG_EXPORT);
    }
    help_with_key("Write a file for another program", (Shortcut){'e', .with_control = true});
    if (ui_bar_button("Screenshot", 0, false)) {
        app_screenshot(app);
    }
    help_with_key("Save the picture without the bars; Export sets its size", (Shortcut){KEY_F12});
    draw_record_button(app);
}

static void draw_views(App *app) {
    static const struct {
        const char *name, *help;
        int key;
    } VIEWS[] = {{"Iso", "Look from a corner, with no perspective", '1'},
                 {"Top", "Look straight down", '2'},
                 {"Front", "Look from the front", '3'}};
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        if (ui_bar_button(VIEWS[i].name, 0, false)) {
            app_choose_view(app, VIEWS[i].name);
        }
        help_with_key(VIEWS[i].help, (Shortcut){VIEWS[i].key});
    }
    if (ui_bar_button("Ortho", 0, app->orbit.goal.projection == PROJECTION_ORTHOGRAPHIC)) {
        app_toggle_projection(app);
    }
    help_with_key("Far things look as large as near ones", (Shortcut){'p'});
}

static void draw_fit_button(App *app) {
    if (ui_bar_button("Fit", 0, false)) {
        app_frame_scene(app);
    }
    help_with_key("Fit the whole scene in view", (Shortcut){'f'});
}

static void draw_keys_button(App *app) {
    if (ui_bar_button("Keys", 0, app->layout.dialog == DIALOG_KEYS)) {
        layout_toggle_dialog(app, DIALOG_KEYS);
    }
    help_with_key("List the keys that work here", (Shortcut){'?'});
}

static void draw_panel_button(App *app) {
    const bool is_shown = layout_shows_side_panel(app);
    if (ui_bar_button("Panel", 0, is_shown)) {
        app->layout.side = is_shown ? SIDE_HIDDEN : SIDE_SHOWN;
    }
    ui_help("Show or hide the settings. H hides everything.");
}

// In a narrow window the views go first, as they have keys, then the name, and then the other
// buttons that have keys.
void top_bar_draw(App *app, UiRect place) {
    const float spare = place.width - FILES_WIDTH - WINDOW_WIDTH;
    const bool has_views = spare > VIEWS_WIDTH + 8;
    ui_begin_bar("top bar", place);
    const bool has_fit = spare > FIT_WIDTH;
    draw_name(app, spare - (has_views ? VIEWS_WIDTH : FIT_WIDTH) - 1);
    draw_files(app);
    if (has_views) {
        ui_same_line(place.width - WINDOW_WIDTH - VIEWS_WIDTH + 0.6F);
        draw_views(app);
    }
    if (has_fit) {
        if (!has_views) {
            ui_same_line(place.width - WINDOW_WIDTH - FIT_WIDTH + 0.6F);
        }
        draw_fit_button(app);
    }
    if (spare > 0) {
        ui_same_line(place.width - WINDOW_WIDTH + 0.6F);
        draw_keys_button(app);
    }
    draw_panel_button(app);
    ui_end_box();
}
