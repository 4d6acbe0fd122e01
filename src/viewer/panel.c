// The panel at the left of the window.
#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "scene/formats.h"
#include "viewer/app.h"

static void draw_scene_picker(App *app) {
    if (ui_begin_choice("scene", path_name(app_scene_name(app)))) {
        BundledScene scene;
        for (size_t i = 0; bundled_scene(i, &scene); i++) {
            if (ui_row(scene.name, strcmp(scene.name, app->shown->name) == 0, UI_PLAIN)) {
                app_open(app, scene.name);
            }
            ui_help(scene.summary);
        }
        if (ui_row("Open a file…", false, UI_DIM)) {
            browser_open(app);
        }
        if (ui_row("Save as…", false, UI_DIM)) {
            browser_open_to_save(app);
        }
        ui_end_choice();
    }
}

// The slider counts from the first tick, since a float cannot hold a late one.
static void draw_timeline(App *app) {
    const Snapshot *shown = app->shown;
    char label[64];
    snprintf(label, sizeof label,
             shown->tick < shown->last_tick ? "tick %" PRId64 " of %" PRId64 : "tick %" PRId64,
             shown->tick, shown->last_tick);
    const int64_t length = shown->last_tick - shown->first_tick;
    float place = (float)(shown->tick - shown->first_tick);
    if (ui_slider("timeline", &place, 1, 0, (float)MAX(length, 1), label, false)) {
        app_pause(app);
        runner_go_to(app->runner, shown->first_tick + llroundf(CLAMP(place, 0, (float)length)));
    }
}

static void draw_clock(App *app) {
    if (ui_button(app->is_playing ? "Pause###play" : "Play###play", 0.25F, !app->is_playing)) {
        app->is_playing = !app->is_playing;
    }
    if (ui_button("Back", 1.0F / 3, false)) {
        app_step(app, -1);
    }
    if (ui_button("Step", 0.5F, false)) {
        app_step(app, 1);
    }
    if (ui_button("Reset", 1, false)) {
        app_reset(app);
    }
    float rate = (float)app->settings.rate;
    const char *format = rate >= RATE_UNLIMITED ? "as fast as possible"
                         : rate < 10            ? "%.1f ticks a second"
                                                : "%.0f ticks a second";
    if (ui_slider("rate", &rate, 1, (float)RATE_SLOWEST, (float)RATE_UNLIMITED, format, true)) {
        app->settings.rate = CLAMP(rate, RATE_SLOWEST, RATE_UNLIMITED);
    }
    char text[96];
    const double reached = app->shown->rate_reached;
    snprintf(text, sizeof text, "reaching %.*f a second", reached < 10, reached);
    ui_text(!app->is_playing ? "paused" : reached > 0 ? text : "", UI_DIM, 0);
    draw_timeline(app);
}

static void draw_go_to(App *app) {
    char text[32] = "";
    int64_t tick;
    ui_label("Go to generation", true);
    if (!ui_text_field("generation", text, sizeof text, 1, false)) {
        return;
    }
    if (text_to_integer(text_trim(text), 0, INT64_MAX / 4, &tick)) {
        app_pause(app);
        recovery_catch_up(app);
        runner_go_to(app->runner, tick);
    } else {
        app_say(app, true, "A generation is a whole number from 0 up.");
    }
}

static void draw_seed(App *app) {
    const uint64_t seed = app->settings.seed;
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    ui_label("Seed", true);
    ui_same_line(3.4F);
    if (ui_button("<", 0.12F, false)) {
        app_set_seed(app, MAX(seed, 1) - 1);
    }
    if (ui_text_field("seed", text, sizeof text, 0.5F, false)) {
        app_set(app, "seed", text);
    }
    if (ui_button(">", 0.27F, false)) {
        app_set_seed(app, seed + 1);
    }
    if (ui_button("Random", 1, false)) {
        Random random = {(uint64_t)(clock_seconds() * 1e9)};
        app_set_seed(app, (uint64_t)random_below(&random, 1000000));
    }
}

static void draw_camera_buttons(App *app) {
    static const char *const VIEWS[] = {"Iso", "Top", "Front"};
    const int count = 5 + app->shown->status.has_ground;
    for (int i = 0; i < 3; i++) {
        if (ui_button(VIEWS[i], 1.0F / (float)(count - i), false)) {
            app_choose_view(app, VIEWS[i]);
        }
    }
    if (ui_button("Ortho", 1.0F / (float)(count - 3),
                  app->orbit.goal.projection == PROJECTION_ORTHOGRAPHIC)) {
        app_toggle_projection(app);
    }
    if (ui_button("Fit", 1.0F / (float)(count - 4), false)) {
        app_frame_scene(app);
    }
    if (app->shown->status.has_ground && ui_button("Walk", 1, false)) {
        walk_toggle(app, NULL);
    }
    if (ui_button("Screenshot", 0.36F, false)) {
        app_screenshot(app);
    }
    recorder_draw_button(app, 0.43F);
    if (ui_button("Save", 0.5F, app_has_unsaved_edits(app))) {
        app_save(app);
    }
    if (ui_button("Keys", 1, app->shows_keys)) {
        app->shows_keys = !app->shows_keys;
    }
}

// What belongs under a group's parameters, though it is no parameter itself.
static void draw_extras(App *app, const char *title) {
    if (strcmp(title, "Route") == 0) {
        const bool is_picking = app->click == COMMAND_ROUTE_FROM || app->click == COMMAND_ROUTE_TO;
        const char *label = !is_picking                      ? "Pick two cells###pick"
                            : app->click == COMMAND_ROUTE_TO ? "Click the end###pick"
                                                             : "Click the start###pick";
        if (ui_button(label, 1, is_picking)) {
            app->click = is_picking ? COMMAND_CLICK : COMMAND_ROUTE_FROM;
        }
    } else if (strcmp(title, "Trolls") == 0) {
        const bool is_placing = app->click == COMMAND_PLACE_LURE;
        if (ui_button(is_placing ? "Click the ground###lure" : "Place a lure###lure", 0.6F,
                      is_placing)) {
            app->click = is_placing ? COMMAND_CLICK : COMMAND_PLACE_LURE;
        }
        if (ui_button("Remove it", 1, false)) {
            app_set(app, "walkers.lure", "auto");
        }
    } else if (strcmp(title, "View") == 0) {
        ui_label("Frame figures", true);
        ui_checkbox("stats", &app->shows_stats);
    }
}

// The section that the scene is about.
static bool starts_open(const Settings *settings, const char *title, bool is_first) {
    if (strcmp(title, "Trolls") == 0) {
        return settings->world != WORLD_DUNGEON && settings->walkers.count > 0;
    }
    return is_first && !settings->file[0] && strcmp(title, "Ground") != 0 &&
           settings->flood.cistern == 0;
}

static bool is_about_the_file(const SettingsGroup *group) {
    return group->origin == ORIGIN_FILE || group->origin == ORIGIN_MODEL;
}

static void draw_parameters(App *app) {
    const char *title = "";
    bool is_open = false;
    for (const SettingsGroup *group = SETTINGS_GROUPS; group->table; group++) {
        if (!group->title || !group_applies(group, &app->settings)) {
            continue;
        }
        if (strcmp(title, group->title) != 0) {
            is_open = ui_section(group->title,
                                 starts_open(&app->settings, group->title, !*title) ||
                                     (is_about_the_file(group) && app->shown->status.reading[0]));
            title = group->title;
        }
        if (is_open && is_about_the_file(group) && app->shown->status.reading[0] &&
            !app->settings.display.for_players) {
            ui_text(app->shown->status.reading, UI_DIM, 0);
        }
        for (size_t i = 0; is_open && i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            if (group->table != &MAP_PARAMS || format_heeds(app->settings.format, param->name)) {
                param_widget(app, group, param);
            }
        }
        if (is_open) {
            draw_extras(app, title);
        }
    }
}

// Two short figures share a line.
static void draw_figures(json_object *section, const char *prefix, bool *has_half_line) {
    json_object_object_foreach(section, key, value) {
        char label[64];
        char figure[52]; // a longer list would wrap, which ImGui does at a decimal point too
        snprintf(figure, sizeof figure, "%s%s", prefix, key);
        format_label(label, sizeof label, figure);
        format_figure(figure, sizeof figure, value);
        const bool is_short = strlen(label) + strlen(figure) <= 16;
        if (!*figure) {
            continue;
        }
        if (is_short && *has_half_line) {
            ui_same_line(PANEL_WIDTH / 2 + 0.3F);
        }
        *has_half_line = is_short && !*has_half_line;
        ui_text(label, UI_DIM, 0);
        ui_same_line(0);
        ui_text(figure, UI_PLAIN, 0);
    }
}

static void draw_report(const App *app) {
    // The figures count what the players' view hides.
    if (app->settings.display.for_players || !ui_section("Figures", true) || !app->report) {
        return;
    }
    bool has_half_line = false;
    json_object_object_foreach(app->report, name, section) {
        const char *prefix = strcmp(name, "blocks") == 0    ? "Block "
                             : strcmp(name, "route") == 0   ? "Route "
                             : strcmp(name, "walkers") == 0 ? "Troll "
                                                            : "";
        draw_figures(section, prefix, &has_half_line);
    }
}

void panel_draw(App *app) {
    ui_begin_box("panel", (UiPoint){0, 0}, (UiPoint){PANEL_WIDTH, 0}, true);
    draw_scene_picker(app);
    draw_clock(app);
    if (app->settings.world == WORLD_LIFE || app->settings.world == WORLD_SPACE) {
        draw_go_to(app);
    }
    draw_seed(app);
    draw_camera_buttons(app);
    ui_space();
    (app->settings.world == WORLD_PUYO ? puyo_draw_panel : brush_draw_panel)(app);
    draw_parameters(app);
    export_panel_draw(app);
    draw_report(app);
    ui_end_box();
}
