// The list of the keys that work here and now.
#include "viewer/layout/parts.h"

constexpr float COLUMN_WIDTH = 23.0F;
constexpr float KEY_WIDTH = 7.4F;

static void draw_row(const char *keys, const char *help) {
    ui_label(keys, false);
    ui_text(help, UI_PLAIN, COLUMN_WIDTH - KEY_WIDTH);
    ui_name_last(help);
}

static void draw_actions(const App *app, const Action *actions) {
    for (const Action *action = actions; action && action->help; action++) {
        if (!action->shortcuts[0].key || !action_suits(app, action)) {
            continue;
        }
        char keys[64] = "";
        for (size_t i = 0; i < COUNT_OF(action->shortcuts) && action->shortcuts[i].key; i++) {
            text_append_item(keys, sizeof keys, shortcut_name(action->shortcuts[i]).text);
        }
        draw_row(keys, action->help);
    }
}

static void draw_declared(const App *app) {
    for (int i = 0; SYSTEMS[i]; i++) {
        if (settings_have(&app->settings, SYSTEMS[i])) {
            draw_actions(app, SYSTEMS[i]->actions);
        }
    }
    const Tool *tool;
    for (size_t i = 0; (tool = tool_at(app, i).tool); i++) {
        char help[64];
        snprintf(help, sizeof help, tool->key_uses_it ? "use %s under the pointer" : "the %s tool",
                 tool->name);
        draw_row(shortcut_name(tool->shortcut).text, help);
        if (tool->control_click) {
            draw_row("Ctrl+click", tool->control_click);
        }
    }
}

static void draw_topic(const App *app, KeyTopic topic, const char *title) {
    if (topic == TOPIC_SCENE && (app->walk.is_on || !tool_at(app, 0).tool)) {
        return;
    }
    ui_text(title, UI_ACCENT, COLUMN_WIDTH);
    if (topic == TOPIC_SCENE) {
        draw_declared(app);
    }
    for (const Binding *binding = BINDINGS; binding->help || binding->run; binding++) {
        if (binding->topic == topic && binding->help && binding_works(app, binding)) {
            draw_row(binding->input ? binding->input : shortcut_name(binding->shortcut).text,
                     binding->help);
        }
    }
    ui_space();
}

void key_list_draw(App *app) {
    const bool has_two_columns = ui_window_size().x > 2 * COLUMN_WIDTH + 4;
    dialog_begin(app, "Keys that work here", (has_two_columns ? 2 : 1) * COLUMN_WIDTH + 2.4F);
    ui_begin_group();
    draw_topic(app, TOPIC_SCENE, "This scene");
    draw_topic(app, TOPIC_TIME, snapshot_heeds(app->shown, "seed") ? "Time and seed" : "Time");
    draw_topic(app, TOPIC_WINDOW, "Window");
    ui_end_group();
    if (has_two_columns) {
        ui_same_line(COLUMN_WIDTH + 1.4F);
    }
    ui_begin_group();
    draw_topic(app, TOPIC_CAMERA, "Camera");
    draw_topic(app, TOPIC_FILES, "Files");
    ui_end_group();
    ui_end_box();
}
