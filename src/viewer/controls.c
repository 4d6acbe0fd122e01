// Carries out the actions that the systems declare, and finds the one that a key stands for.
#include <ctype.h>

#include "viewer/app.h"

double slider_end(const App *app, const SettingsGroup *group, const Param *param) {
    const double own = group->slider_end ? group->slider_end(&app->settings, param) : NAN;
    if (!isnan(own)) {
        return own;
    }
    if (param_field(param, group_settings(group, &app->settings)) == &app->settings.look.slice) {
        return ceil(app->extent.high.z);
    }
    return param->usual_max > 0 ? param->usual_max : param->max;
}

bool action_suits(const App *app, const Action *action) {
    return !action->suits || action->suits(&app->settings);
}

static void send(App *app, const System *system, const Action *action, const char *verb) {
    Command command = command_with(system->name, verb, &action->argument, sizeof action->argument);
    command.begins_edit =
        action->edit == EDIT_ALWAYS || (action->edit == EDIT_AFTER_OTHERS && app->saving.edits > 0);
    app_edit(app, &command);
}

static void step_parameter(App *app, const Action *action) {
    const SettingsGroup *group;
    const Param *param = settings_find(action->parameter, &group);
    assert(param->type == PARAM_INT);
    int32_t *value = param_field(param, group_settings(group, &app->settings));
    *value = CLAMP(*value + action->step, 1, (int32_t)slider_end(app, group, param));
    app_apply(app, group, param);
}

static void take_next_choice(App *app, const System *system, const char *option) {
    const Param *param = params_find(system->tool_options, option);
    int32_t *choice = param_field(param, tool_options(app, system));
    *choice = param->choices[*choice + 1] ? *choice + 1 : 0;
}

void action_run(App *app, const System *system, const Action *action) {
    if (action->verb) {
        send(app, system, action, action->verb);
    } else if (action->parameter && action->value) {
        app_set(app, action->parameter, action->value);
    } else if (action->parameter) {
        step_parameter(app, action);
    } else if (action->option) {
        take_next_choice(app, system, action->option);
    } else {
        app_copy(app, system, action);
    }
    if (action->plays) {
        tool_put_down(app);
        app->is_playing = true;
    }
}

static void release_actions(App *app, int key) {
    HeldAction *held = app->input.held_actions;
    for (ptrdiff_t i = arrlen(held) - 1; i >= 0; i--) {
        if (held[i].key == key) {
            send(app, held[i].system, held[i].action, held[i].action->release_verb);
            arrdel(held, (size_t)i);
        }
    }
}

static bool has_shortcut(const Action *action, Shortcut shortcut, bool is_by_place) {
    return (!is_by_place || action->also_by_place) &&
           (shortcut_equal(action->shortcuts[0], shortcut) ||
            shortcut_equal(action->shortcuts[1], shortcut));
}

static bool press_action(App *app, Shortcut shortcut, bool is_by_place, int key) {
    for (int i = 0; SYSTEMS[i]; i++) {
        if (!SYSTEMS[i]->actions || !settings_have(&app->settings, SYSTEMS[i])) {
            continue;
        }
        for (const Action *action = SYSTEMS[i]->actions; action->help; action++) {
            if (!has_shortcut(action, shortcut, is_by_place) || !action_suits(app, action)) {
                continue;
            }
            action_run(app, SYSTEMS[i], action);
            if (action->release_verb) {
                arrput(app->input.held_actions, ((HeldAction){key, SYSTEMS[i], action}));
            }
            return true;
        }
    }
    return false;
}

static bool press_tool(App *app, Shortcut shortcut) {
    SystemTool tool;
    for (size_t i = 0; (tool = tool_at(app, i)).tool; i++) {
        if (!shortcut_equal(tool.tool->shortcut, shortcut)) {
            continue;
        }
        if (tool.tool->key_uses_it) {
            tool_use_at_pointer(app, tool);
        } else {
            tool_pick_up(app, tool);
        }
        return true;
    }
    return false;
}

bool controls_take_key(App *app, const InputEvent *event) {
    if (event->action == GLFW_RELEASE) {
        release_actions(app, event->code);
    }
    const bool is_free = app->shown && !app->walk.is_on && !ui_is_typing() &&
                         !app->browser.is_open && app->guard.question == QUESTION_NONE;
    if (event->action != GLFW_PRESS || !is_free) {
        return false;
    }
    Shortcut shortcut = shortcut_of_key(event);
    shortcut.with_shift &= shortcut.with_control; // alone, it changes no key's meaning
    const Shortcut place = {event->code <= GLFW_KEY_Z ? tolower(event->code) : 0,
                            shortcut.with_control, shortcut.with_shift};
    return press_action(app, shortcut, false, event->code) ||
           press_action(app, place, true, event->code) || press_tool(app, shortcut);
}
