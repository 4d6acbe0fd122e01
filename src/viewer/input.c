// Keys and the pointer. Events are queued and let through at most one press or release a frame,
// since ImGui would lose a key or a button that goes down and up between two of its frames.
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

#include "viewer/app.h"

constexpr double ORBIT_DEGREES_AN_EM = 4.5;
constexpr double LOOK_DEGREES_AN_EM = 2.0;
constexpr double ZOOM_A_NOTCH = 0.84;
constexpr double LOOK_AGAIN_SECONDS = 0.25;

static void enqueue(GLFWwindow *window, InputEvent event) {
    App *app = glfwGetWindowUserPointer(window);
    arrput(app->input.queue, event);
}

static void on_key(GLFWwindow *window, int key, int, int action, int modifiers) {
    Input *input = &((App *)glfwGetWindowUserPointer(window))->input;
    input->last_key = (InputEvent){EVENT_KEY, key, sign_of_key(key), action, modifiers};
    if (key != GLFW_KEY_UNKNOWN) {
        enqueue(window, input->last_key);
    }
}

static void on_character(GLFWwindow *window, unsigned character) {
    const InputEvent *key = &((App *)glfwGetWindowUserPointer(window))->input.last_key;
    enqueue(window, (InputEvent){EVENT_CHARACTER, (int)character,
                                 sign_of_character((int)character, key), key->action});
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    enqueue(window, (InputEvent){EVENT_BUTTON, button, 0, action, modifiers, 0, 0});
}

static void on_move(GLFWwindow *window, double x, double y) {
    enqueue(window, (InputEvent){EVENT_MOVE, .x = x, .y = y});
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    enqueue(window, (InputEvent){EVENT_SCROLL, .x = x, .y = y});
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    App *app = glfwGetWindowUserPointer(window);
    if (count > 1) {
        app_say(app, false, "Of those %d files, only the first is opened.", count);
    }
    if (count > 0) {
        app_open(app, paths[0]);
    }
}

static void on_refresh(GLFWwindow *window) {
    ((App *)glfwGetWindowUserPointer(window))->ui_frames_due = 2;
}

static void on_enter(GLFWwindow *window, int has_entered) {
    Input *input = &((App *)glfwGetWindowUserPointer(window))->input;
    input->has_pointer &= has_entered || input->drag != DRAG_NONE;
    input->has_moved = true;
}

void input_connect(App *app) {
    glfwSetWindowUserPointer(app->window, app);
    glfwSetKeyCallback(app->window, on_key);
    glfwSetCharCallback(app->window, on_character);
    glfwSetMouseButtonCallback(app->window, on_button);
    glfwSetCursorPosCallback(app->window, on_move);
    glfwSetCursorEnterCallback(app->window, on_enter);
    glfwSetScrollCallback(app->window, on_scroll);
    glfwSetDropCallback(app->window, on_drop);
    glfwSetWindowRefreshCallback(app->window, on_refresh);
    glfwGetCursorPos(app->window, &app->input.x, &app->input.y);
}

Point app_point_at_depth(const App *app, const Camera *camera, double depth) {
    const Viewpoint *viewpoint = &app->frame.viewpoint;
    const double scale = 2 * ui_pixels_per_point();
    return camera_unproject(camera,
                            (app->input.x * scale - 2 * app->frame.shift - viewpoint->width) /
                                viewpoint->height,
                            1 - app->input.y * scale / viewpoint->height, depth);
}

bool app_point_under_pointer(App *app, Point *point) {
    const double scale = ui_pixels_per_point();
    return !ui_covers(app->input.x, app->input.y) &&
           renderer_pick(app->renderer, app->input.x * scale, app->input.y * scale, point);
}

// Keys that type a sign are taken as characters, which is right in every layout; but not with
// Control, when they type nothing.
static void handle_key(App *app, const InputEvent *event) {
    if (event->code != GLFW_KEY_TAB) {
        ui_feed_key(key_by_letter(event), event->action, event->modifiers);
    }
    app->input.mutes_repeats &= event->action == GLFW_REPEAT;
    app->input.held[event->code] = event->action != GLFW_RELEASE;
    app->input.tapped[event->code] |= event->action == GLFW_PRESS;
    const bool is_function_key = event->code >= GLFW_KEY_F1 && event->code <= GLFW_KEY_F25;
    const bool is_for_the_desktop =
        (event->modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) && !is_function_key;
    if (event->action == GLFW_PRESS && is_for_the_desktop) {
        return;
    }
    const Shortcut shortcut = shortcut_of_key(event);
    const bool is_taken = controls_take_key(app, event) && shortcut.key != KEY_ESCAPE;
    if (!is_taken && event->action == GLFW_PRESS &&
        (shortcut.with_control || shortcut.key >= KEY_LEFT)) {
        bindings_press(app, shortcut, false);
    }
}

// A key that is held repeats only where that is of use, and never answers a question.
static void handle_character(App *app, const InputEvent *event) {
    const bool repeats = event->action == GLFW_REPEAT;
    if (repeats && app->input.mutes_repeats) {
        return;
    }
    if (ui_is_typing()) {
        ui_feed_character((unsigned)event->code);
    } else if (app->guard.question != QUESTION_NONE) {
        guard_take_key(app, repeats ? 0 : event->sign);
    } else {
        bindings_press(app, (Shortcut){event->sign}, repeats);
    }
}

static void handle_button(App *app, const InputEvent *event) {
    Input *input = &app->input;
    const bool is_left = event->code == GLFW_MOUSE_BUTTON_LEFT;
    Point point;
    if (app->walk.is_on) {
        return;
    }
    ui_feed_button(event->code, event->action, event->modifiers);
    // With a brush in the left hand, the right button orbits.
    const bool is_plain = !(event->modifiers & GLFW_MOD_SHIFT);
    const bool is_on_scene = event->action == GLFW_PRESS && !ui_covers(input->x, input->y);
    if (is_on_scene && app->layout.dialog != DIALOG_NONE) {
        layout_open_dialog(app, DIALOG_NONE);
    } else if (is_on_scene && is_left && is_plain && tool_takes_drags(app)) {
        stroke_begin(app);
    } else if (is_on_scene) {
        input->drag = is_plain && is_left != tool_takes_drags(app) ? DRAG_ORBIT : DRAG_PAN;
        input->dragged = 0;
    } else if (event->action == GLFW_RELEASE) {
        stroke_end(app);
        if (is_left && input->drag == DRAG_ORBIT && input->dragged < 0.3 && !app_is_loading(app) &&
            app_point_under_pointer(app, &point)) {
            tool_click(app, point, event->modifiers & GLFW_MOD_CONTROL);
        }
        input->drag = DRAG_NONE;
    }
}

static void handle_move(App *app, const InputEvent *event) {
    Input *input = &app->input;
    const double right = input->has_pointer ? event->x - input->x : 0;
    const double down = input->has_pointer ? event->y - input->y : 0;
    input->x = event->x;
    input->y = event->y;
    input->has_pointer = input->has_moved = true;
    input->dragged += hypot(right, down) / ui_em();
    if (app->walk.is_on || input->drag == DRAG_ORBIT) {
        const double speed = (app->walk.is_on ? LOOK_DEGREES_AN_EM : ORBIT_DEGREES_AN_EM) / ui_em();
        orbit_turn(&app->orbit, -right * speed, down * speed);
    } else if (input->drag == DRAG_PAN) {
        const double scale = 2 * ui_pixels_per_point() / app->frame.viewpoint.height;
        orbit_pan(&app->orbit, right * scale, -down * scale);
    }
}

static void handle_scroll(App *app, const InputEvent *event) {
    if (ui_covers(app->input.x, app->input.y)) {
        ui_feed_scroll(event->x, event->y);
        return;
    }
    if (app->walk.is_on || !app->shown) {
        return;
    }
    Point fixed;
    if (!app_point_under_pointer(app, &fixed)) { // on the backdrop, at the depth of the target
        fixed = app_point_at_depth(app, &app->orbit.goal, app->orbit.goal.distance);
    }
    orbit_zoom(&app->orbit, pow(ZOOM_A_NOTCH, CLAMP(event->y, -8, 8)), fixed);
}

// Returns whether ImGui must see a frame before the next press or release.
static bool handle(App *app, const InputEvent *event) {
    switch (event->kind) {
    case EVENT_KEY:
        handle_key(app, event);
        // Keys that only type need no frame of their own, so fast typing is never held up.
        return event->code >= GLFW_KEY_ESCAPE || (event->modifiers & GLFW_MOD_CONTROL);
    case EVENT_CHARACTER:
        handle_character(app, event);
        return false;
    case EVENT_BUTTON:
        handle_button(app, event);
        return true;
    case EVENT_MOVE:
        handle_move(app, event);
        return false;
    default:
        handle_scroll(app, event);
        return false;
    }
}

static void tell_pointer(App *app) {
    Input *input = &app->input;
    Point point;
    const bool is_on_scene =
        input->has_pointer && !app->walk.is_on && app_point_under_pointer(app, &point);
    runner_set_pointer(app->runner, is_on_scene ? &point : nullptr);
    input->has_moved = false;
    input->next_look = clock_seconds() + LOOK_AGAIN_SECONDS;
}

// Not at every frame, since a look waits for the graphics card.
void input_follow_picture(App *app, bool is_last_frame) {
    Input *input = &app->input;
    if (input->picture_has_changed && input->drag == DRAG_NONE && app->passes > 0 &&
        (is_last_frame || clock_seconds() >= input->next_look)) {
        tell_pointer(app);
        input->picture_has_changed = false;
    }
}

// ImGui takes some frames to give a field the keyboard. Letters would be shortcuts until then.
void input_wait_for_field(App *app) {
    app->input.frames_to_wait = 4;
    app->ui_frames_due = 4;
}

void input_process(App *app) {
    Input *input = &app->input;
    size_t done = 0;
    bool has_typed = false;
    input->has_pressed = false;
    input->frames_to_wait = MAX(input->frames_to_wait - 1, 0);
    for (bool needs_frame = false; done < arrlenu(input->queue) && !needs_frame; done++) {
        const InputEvent event = input->queue[done];
        if (input->frames_to_wait > 0) {
            break;
        }
        if (has_typed && event.kind == EVENT_KEY && event.code >= GLFW_KEY_ESCAPE &&
            event.code < GLFW_KEY_LEFT_SHIFT) {
            break; // ImGui would act on Enter or Backspace before the characters
        }
        has_typed |= event.kind == EVENT_CHARACTER;
        input->has_pressed |= event.kind == EVENT_KEY || event.kind == EVENT_BUTTON;
        needs_frame = handle(app, &event) && !app->walk.is_on;
        app->ui_frames_due = MAX(app->ui_frames_due, 3);
    }
    if (done > 0) {
        arrdeln(input->queue, 0, done);
    }
    if (input->has_moved && input->drag == DRAG_NONE) {
        tell_pointer(app);
    }
}
