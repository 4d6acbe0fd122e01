// The panel at the right: what belongs to the tool or the thing selected, and then the scene's
// settings or its figures.
#include <inttypes.h>

#include "base/clock.h"
#include "base/random.h"
#include "viewer/layout/parts.h"

static bool has_button(const App *app, const Action *action) {
    return action->label && action_suits(app, action);
}

// Two to a line.
static void draw_actions(App *app, const System *system, const Action *actions) {
    int left = 0;
    for (const Action *action = actions; action && action->help; action++) {
        left += has_button(app, action);
    }
    bool starts_line = true;
    for (const Action *action = actions; left > 0; action++) {
        if (!has_button(app, action)) {
            continue;
        }
        left--;

        if (ui_button(action->label, starts_line && left > 0 ? 0.5F : 1, false)) {
            action_run(app, system, action);
        }

        char help[128];
        format_label(help, sizeof help, action->help);
        help_with_key(help, action->shortcuts[0]);
        starts_line = !starts_line;
    }
}

static void draw_named_settings(App *app, const char *names) {
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            if (text_has_word(names, group->table->params[i].name)) {
                setting_widget(app, group, &group->table->params[i]);
            }
        }
    }
}

static void draw_tool(App *app, const Tool *tool) {
    Hand *hand = &app->hand;
    const System *system = hand->held.system;
    ui_caption(tool->name, UI_ACCENT, ui_room_left());
    ui_text(tool->help, UI_PLAIN, 0);
    if (tool->has_radius) {
        ui_label("Radius", true);
        ui_slider("radius", &hand->radius, 1, 0, TOOL_MAX_RADIUS, "%.1f", false);
        hand->radius = CLAMP(hand->radius, 0, TOOL_MAX_RADIUS);
    }
    for (size_t i = 0; tool->options && i < system->tool_options->count; i++) {
        const Param *param = &system->tool_options->params[i];
        if (text_has_word(tool->options, param->name)) {
            option_widget(app, param, tool_options(app, system));
        }
    }
    draw_named_settings(app, tool->parameters);
    draw_actions(app, system, tool->actions);
}

static void draw_selected(App *app, const Selected *selected) {
    ui_caption(selected->name, UI_ACCENT, ui_room_left());
    swatch_draw(selected->doing.srgb, selected->doing.text, UI_PLAIN);
    draw_named_settings(app, selected->parameters);
    ui_text("Esc lets go of it.", UI_DIM, 0);
}

static void draw_seed(App *app) {
    const uint64_t seed = app->settings.seed;
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    ui_label("Seed", true);
    if (ui_button("<###previous seed", 0.19F, false)) {
        app_set_seed(app, MAX(seed, 1) - 1);
    }
    help_with_key("The previous seed", (Shortcut){'['});
    if (ui_text_field("seed", text, sizeof text, 0.765F, false)) {
        app_set(app, "seed", text);
    }
    if (ui_button(">###next seed", 1, false)) {
        app_set_seed(app, seed + 1);
    }
    help_with_key("The next seed", (Shortcut){']'});
    if (ui_button("Random seed", 0.5F, false)) {
        Random random = {(uint64_t)(clock_seconds() * 1e9)};
        app_set_seed(app, (uint64_t)random_below(&random, 1000000));
    }
    if (ui_button("Gallery", 1, app->layout.dialog == DIALOG_SEEDS)) {
        layout_toggle_dialog(app, DIALOG_SEEDS);
    }
    ui_help("Show a dozen seeds side by side");
}

static bool tells_of_reading(const App *app, const SettingsGroup *group) {
    return group->is_about_the_file && app->shown->status.reading[0];
}

static bool starts_open(const App *app, const SettingsGroup *group) {
    return (group->starts_open && group->starts_open(&app->settings)) ||
           tells_of_reading(app, group);
}

static bool offers(const App *app, const SettingsGroup *group, size_t index) {
    const Param *param = &group->table->params[index];
    return snapshot_heeds(app->shown, param->name) &&
           (!group->offers || group->offers(&app->settings, param));
}

static bool is_shown(const App *app, const SettingsGroup *group) {
    if (!group_applies(group, &app->settings) || (!group->title && !group->continues_section)) {
        return false;
    }
    bool has_contents = tells_of_reading(app, group);
    for (size_t i = 0; i < group->table->count; i++) {
        has_contents |= offers(app, group, i);
    }
    return has_contents;
}

static void draw_group(App *app, const SettingsGroup *group) {
    if (tells_of_reading(app, group)) {
        ui_text(app->shown->status.reading, UI_DIM, 0);
    }
    for (size_t i = 0; i < group->table->count; i++) {
        if (offers(app, group, i)) {
            setting_widget(app, group, &group->table->params[i]);
        }
    }
}

static void draw_settings(App *app) {
    for (int i = 0; SYSTEMS[i]; i++) {
        if (settings_have(&app->settings, SYSTEMS[i])) {
            draw_actions(app, SYSTEMS[i], SYSTEMS[i]->actions);
        }
    }
    if (snapshot_heeds(app->shown, "seed")) {
        draw_seed(app);
    }
    bool is_open = false;
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        if (!is_shown(app, group)) {
            continue;
        }
        if (group->title) {
            is_open = ui_section(group->title, starts_open(app, group), (int)app->shown->opened);
        }
        if (is_open) {
            draw_group(app, group);
        }
    }
}

static void draw_tabs(Layout *layout) {
    if (ui_button("Settings", 0.5F, !layout->shows_figures)) {
        layout->shows_figures = false;
    }
    if (ui_button("Figures", 1, layout->shows_figures)) {
        layout->shows_figures = true;
    }
    ui_rule();
}

void side_panel_draw(App *app, UiRect place) {
    ui_begin_panel("side panel", place);
    if (tool_held(app)) {
        draw_tool(app, tool_held(app));
        ui_space();
    } else if (app->shown->status.selected.name[0]) {
        draw_selected(app, &app->shown->status.selected);
        ui_space();
    }
    draw_tabs(&app->layout);
    ui_begin_list("contents", 0, false);
    if (app->layout.shows_figures) {
        figures_draw(app);
    } else {
        draw_settings(app);
    }
    ui_end_list();
    ui_end_box();
}
