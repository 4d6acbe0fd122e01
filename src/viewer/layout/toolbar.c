// The tools that suit the scene, each with its key.
#include "viewer/layout/parts.h"

static void draw_tools(App *app) {
    if (ui_tool_button("Select", "V", 0x9AA3B2FF, !tool_held(app))) {
        tool_put_down(app);
    }
    ui_help("Drag to turn the view. Click things to use or follow them.");
    if (app_has_ground(app)) {
        if (ui_tool_button("Walk", "Tab", 0x4FB877FF, false)) {
            walk_toggle(app, nullptr);
        }
        ui_help("Explore on foot. Tab comes back.");
    }
    const System *system = nullptr;
    SystemTool at;
    for (size_t i = 0; (at = tool_at(app, i)).tool; i++) {
        if (at.system != system) {
            ui_rule();
        }
        system = at.system;
        const bool is_held = tool_held(app) == at.tool;
        if (ui_tool_button(at.tool->name, shortcut_name(at.tool->shortcut).text,
                           at.tool->srgb << 8 | 0xFF, is_held)) {
            tool_pick_up(app, is_held ? (SystemTool){} : at);
        }
        ui_help(at.tool->help);
    }
}

static void draw_travel(App *app, const char *name, const char *key, Travel travel,
                        bool is_possible) {
    ui_begin_disabled(!is_possible);
    if (ui_tool_button(name, key, 0, false)) {
        app_travel(app, travel);
    }
    ui_end_disabled();
}

void toolbar_draw(App *app, UiRect place) {
    ui_begin_panel("toolbar", place);
    ui_begin_list("tools", 0, false);
    draw_tools(app);
    if (tool_at(app, 0).tool) {
        ui_rule();
        draw_travel(app, "Undo", "Ctrl+Z", TRAVEL_UNDO, app->shown->can_undo);
        draw_travel(app, "Redo", "Ctrl+Y", TRAVEL_REDO, app->shown->can_redo);
    }
    ui_end_list();
    ui_end_box();
}
