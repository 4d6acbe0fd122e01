// The keys that are the window's own, as one table for pressing them and for listing them.
#include "viewer/app.h"

static bool has_scene(const App *app) {
    return app->shown;
}

static bool is_on_foot(const App *app) {
    return app->walk.is_on;
}

static bool is_not_on_foot(const App *app) {
    return !app->walk.is_on;
}

static bool is_overhead(const App *app) {
    return app->shown && !app->walk.is_on;
}

static bool can_start_walk(const App *app) {
    return is_overhead(app) && app_has_ground(app);
}

static bool has_seeds(const App *app) {
    return is_overhead(app) && snapshot_heeds(app->shown, "seed");
}

static bool has_tools(const App *app) {
    return is_overhead(app) && tool_at(app, 0).tool;
}

static bool has_offer(const App *app) {
    return app->shown && app->recovery.offer.path[0];
}

static void view_iso(App *app) {
    app_choose_view(app, "iso");
}

static void view_top(App *app) {
    app_choose_view(app, "top");
}

static void view_front(App *app) {
    app_choose_view(app, "front");
}

static void toggle_walk(App *app) {
    walk_toggle(app, nullptr);
}

static void walk_from_pointer(App *app) {
    Point point;
    walk_toggle(app, app_point_under_pointer(app, &point) ? &point : nullptr);
}

static void toggle_map(App *app) {
    runner_command(app->runner, &(Command){.verb = VERB_TOGGLE_MAP});
}

static void toggle_play(App *app) {
    app->is_playing = !app->is_playing;
}

static void step_on(App *app) {
    app_step(app, 1);
}

static void step_back(App *app) {
    app_step(app, -1);
}

static void previous_seed(App *app) {
    app_set_seed(app, MAX(app->settings.seed, 1) - 1);
}

static void next_seed(App *app) {
    app_set_seed(app, app->settings.seed + 1);
}

static void undo(App *app) {
    app_travel(app, TRAVEL_UNDO);
}

static void redo(App *app) {
    app_travel(app, TRAVEL_REDO);
}

static void save(App *app) {
    if (app->guard.question != QUESTION_NONE) {
        guard_answer(app, ANSWER_KEEP);
    } else {
        app_save(app);
    }
}

static void toggle_export(App *app) {
    layout_toggle_dialog(app, DIALOG_EXPORT);
}

static void toggle_keys(App *app) {
    layout_toggle_dialog(app, DIALOG_KEYS);
}

static void toggle_panels(App *app) {
    app->layout.is_hidden = !app->layout.is_hidden;
    if (app->layout.is_hidden) {
        app_say(app, false, "H brings the bars back.");
    }
}

static void toggle_stats(App *app) {
    app->layout.shows_stats = !app->layout.shows_stats;
}

static void quit(App *app) {
    guard_request(app, &(PendingAction){PENDING_QUIT});
}

// It puts away what lies on top.
static void escape(App *app) {
    if (app->guard.question != QUESTION_NONE) {
        guard_answer(app, ANSWER_CANCEL);
        return;
    }
    ui_close_choices();
    app->message_until = 0;
    if (app->browser.is_open || app->layout.dialog != DIALOG_NONE) {
        browser_close(app);
        layout_open_dialog(app, DIALOG_NONE);
    } else if (tool_held(app) || app->walk.is_on) {
        tool_put_down(app);
        walk_end(app);
    } else if (runner_progress(app->runner) >= 0) {
        runner_cancel(app->runner);
    }
}

#define CONTROL(key) {key, .with_control = true}
#define CONTROL_SHIFT(key) {key, .with_control = true, .with_shift = true}
#define AT_ANY_TIME .works_while_typing = true, .works_while_asked = true

const Binding BINDINGS[] = {
    {TOPIC_CAMERA, {}, "orbit", nullptr, is_overhead, "Drag"},
    {TOPIC_CAMERA, {}, "pan; so does Shift-drag", nullptr, is_overhead, "Right-drag"},
    {TOPIC_CAMERA, {}, "zoom toward the pointer", nullptr, is_overhead, "Wheel"},
    {TOPIC_CAMERA, {'f'}, "fit the scene in view", app_frame_scene, is_overhead},
    {TOPIC_CAMERA, {'1'}, "iso, top and front views", view_iso, is_overhead, "1, 2, 3"},
    {TOPIC_CAMERA, {'2'}, nullptr, view_top, is_overhead},
    {TOPIC_CAMERA, {'3'}, nullptr, view_front, is_overhead},
    {TOPIC_CAMERA, {'p'}, "perspective or orthographic", app_toggle_projection, is_overhead},
    {TOPIC_CAMERA, {KEY_TAB}, "walk", toggle_walk, can_start_walk},
    {TOPIC_CAMERA,
     {KEY_TAB, .with_shift = true},
     "walk from the pointer",
     walk_from_pointer,
     can_start_walk},
    {TOPIC_CAMERA, {}, "walk; so do the arrows", nullptr, is_on_foot, "W A S D"},
    {TOPIC_CAMERA, {}, "run", nullptr, is_on_foot, "Shift"},
    {TOPIC_CAMERA, {}, "look around", nullptr, is_on_foot, "Mouse"},
    {TOPIC_CAMERA, {'m'}, "the map of what you have seen", toggle_map, is_on_foot},
    {TOPIC_CAMERA, {KEY_TAB}, "stop walking", toggle_walk, is_on_foot},
    {TOPIC_CAMERA, {KEY_TAB}, nullptr, toggle_walk, has_scene}, // which says why it cannot

    {TOPIC_TIME, {' '}, "play or pause", toggle_play, has_scene},
    {TOPIC_TIME, {'.'}, "one tick on", step_on, has_scene, "Full stop", .repeats = true},
    {TOPIC_TIME, {','}, "one tick back", step_back, is_overhead, "Comma", .repeats = true},
    {TOPIC_TIME, {'r'}, "start again", app_reset, is_overhead},
    {TOPIC_TIME,
     {'['},
     "previous and next seed",
     previous_seed,
     has_seeds,
     "[ and ]",
     .repeats = true},
    {TOPIC_TIME, {']'}, nullptr, next_seed, has_seeds, .repeats = true},

    {TOPIC_SCENE,
     {},
     "use or select the thing under the pointer",
     nullptr,
     can_start_walk,
     "Click"},
    {TOPIC_SCENE, {'v'}, "put the tool down; so does Esc", tool_put_down, has_tools},
    {TOPIC_SCENE, CONTROL('z'), "undo and redo", undo, has_tools, "Ctrl+Z, Ctrl+Y"},
    {TOPIC_SCENE, CONTROL('y'), nullptr, redo, has_tools},
    {TOPIC_SCENE, CONTROL_SHIFT('z'), nullptr, redo, has_tools},

    {TOPIC_FILES, CONTROL('o'), "open a file, or drop one here", browser_open, has_scene,
     .works_while_typing = true},
    {TOPIC_FILES, CONTROL('s'), "save", save, has_scene, AT_ANY_TIME},
    {TOPIC_FILES, CONTROL_SHIFT('s'), "save as", browser_open_to_save, has_scene,
     .works_while_typing = true},
    {TOPIC_FILES, CONTROL('e'), "export", toggle_export, is_overhead},
    {TOPIC_FILES, CONTROL('r'), "recover the edits offered", recovery_accept, has_offer,
     .works_while_typing = true},
    {TOPIC_FILES, {KEY_F12}, "save a screenshot", app_screenshot, has_scene, AT_ANY_TIME},
    {TOPIC_FILES, {KEY_F9}, "start or stop a video", recorder_toggle, has_scene, AT_ANY_TIME},
    {TOPIC_FILES, CONTROL_SHIFT('c'), "copy the command for this view", app_copy_command,
     has_scene},
    {TOPIC_FILES, CONTROL('c'), nullptr, app_copy_command, has_scene}, // unless a system takes it

    {TOPIC_WINDOW, {KEY_F11}, "full screen", app_toggle_full_screen, AT_ANY_TIME},
    {TOPIC_WINDOW, {'h'}, "hide or show the bars and panels", toggle_panels, is_overhead},
    {TOPIC_WINDOW, {KEY_F3}, "frame time and triangles", toggle_stats, has_scene, AT_ANY_TIME},
    {TOPIC_WINDOW, {'?'}, "this list", toggle_keys, has_scene},
    {TOPIC_WINDOW, {KEY_ESCAPE}, nullptr, escape, has_scene, AT_ANY_TIME},
    {TOPIC_WINDOW, {'q'}, "quit", quit, is_not_on_foot},
    {},
};

bool binding_works(const App *app, const Binding *binding) {
    return !binding->works || binding->works(app);
}

static bool is_free_for(const App *app, const Binding *binding) {
    if (app->guard.question != QUESTION_NONE) {
        return binding->works_while_asked;
    }
    if (app->browser.is_open && app->browser.is_saving && binding->shortcut.with_control) {
        return false;
    }
    return binding->works_while_typing || (!ui_is_typing() && !app->browser.is_open);
}

// Null if none works.
static const Binding *find(const App *app, Shortcut shortcut) {
    for (const Binding *binding = BINDINGS; binding->help || binding->run; binding++) {
        if (shortcut_equal(binding->shortcut, shortcut) && binding_works(app, binding) &&
            is_free_for(app, binding)) {
            return binding;
        }
    }
    return nullptr;
}

// Shift may be down for running, and Control for a click that is to come.
void bindings_press(App *app, Shortcut shortcut, bool is_repeat) {
    const Binding *binding = find(app, shortcut);
    if (!binding) {
        const bool is_a_letter = shortcut.key < KEY_LEFT;
        binding = find(app, (Shortcut){shortcut.key, shortcut.with_control &&
                                                         (is_a_letter || shortcut.key == KEY_TAB)});
    }
    if (binding && (!is_repeat || binding->repeats)) {
        binding->run(app);
    }
}
