// The walk camera. The window turns the head at once, and sends the steps to the simulation thread,
// which knows the walls.

#include <limits.h>
#include <string.h>

#include "viewer/app.h"

constexpr double CELLS_A_SECOND = 2.6;
constexpr double TURN_DEGREES_A_SECOND = 130.0;

static void capture_pointer(App *app, bool is_on) {
    app->walk.is_on = is_on;
    app->input.has_pointer = false;
    app->input.drag = DRAG_NONE;
    memset(app->input.tapped, 0, sizeof app->input.tapped);
    glfwSetInputMode(app->window, GLFW_CURSOR, is_on ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    runner_set_pointer(app->runner, nullptr);
}

void walk_toggle(App *app, const Point *near) {
    Walk *walk = &app->walk;
    if (walk->is_on) {
        walk_end(app);
    } else if (!app_has_ground(app)) {
        app_say(app, false, "This scene has no ground to walk on.");
    } else {
        layout_open_dialog(app, DIALOG_NONE);
        walk->orbit_before = app->orbit;
        walk->keeps_heading = walk->has_walked && !near;
        walk->starts_at =
            runner_command(app->runner, &(Command){.verb = VERB_START_WALK,
                                                   .point = near ? *near : (Point){NAN, 0, 0}});
        capture_pointer(app, true);
    }
}

void walk_resume(App *app, Camera camera) {
    orbit_place(&app->walk.orbit_before,
                (Camera){camera.target, camera.yaw, 45, 40, PROJECTION_PERSPECTIVE});
    app->walk.starts_at = 0;
    app->walk.finds = INT_MAX; // nothing that is held now is new
    app->walk.has_walked = true;
    capture_pointer(app, true);
}

void walk_end(App *app) {
    if (app->walk.is_on) {
        runner_command(app->runner, &(Command){.verb = VERB_STOP_WALK});
        app->walk.last_yaw = app->orbit.goal.yaw;
        app->orbit = app->walk.orbit_before;
        capture_pointer(app, false);
    }
}

// A key that was tapped between two frames still counts for one.
static double axis_of(const Input *input, int more, int less) {
    return (input->held[more] || input->tapped[more]) - (input->held[less] || input->tapped[less]);
}

static bool arrive(App *app) {
    Walk *walk = &app->walk;
    const WalkStatus *status = &app->shown->status.walk;
    if (app->shown->obeyed < walk->starts_at) {
        return false;
    }
    if (!status->is_walking) {
        walk_end(app);
        app_say(app, false, "There is nowhere to stand here.");
        return false;
    }
    orbit_place(&app->orbit,
                (Camera){status->eye, walk->keeps_heading ? walk->last_yaw : status->first_yaw, 5,
                         0, PROJECTION_WALK});
    walk->starts_at = 0;
    walk->has_walked = true;
    walk->finds = status->finds;
    return true;
}

bool walk_update(App *app, double seconds) {
    Input *input = &app->input;
    if (!app->walk.is_on || (app->walk.starts_at && !arrive(app))) {
        return false;
    }
    const int finds = app->shown->status.walk.finds;
    app->saving.edits += finds > app->walk.finds; // what was found is worth saving
    app->walk.finds = finds;
    if (app->shown->status.walk.summary[0]) {
        memcpy(app->walk.summary, app->shown->status.walk.summary, sizeof app->walk.summary);
        walk_end(app);
        layout_open_dialog(app, DIALOG_SUMMARY);
        return true;
    }
    if (seconds == 0) {
        return true;
    }
    const double turn = axis_of(input, GLFW_KEY_LEFT, GLFW_KEY_RIGHT);
    const double ahead =
        axis_of(input, GLFW_KEY_W, GLFW_KEY_S) + axis_of(input, GLFW_KEY_UP, GLFW_KEY_DOWN);
    const double aside = axis_of(input, GLFW_KEY_D, GLFW_KEY_A);
    memset(input->tapped, 0, sizeof input->tapped);
    Orbit *orbit = &app->orbit;
    orbit_turn(orbit, turn * TURN_DEGREES_A_SECOND * seconds, 0);
    orbit->camera.yaw = orbit->goal.yaw; // only the steps are smoothed
    orbit->camera.pitch = orbit->goal.pitch;
    orbit->goal.target = app->shown->status.walk.eye;
    const Axes axes = axes_from_angles(orbit->goal.yaw, 0);
    const Point heading = point_along(point_scale(axes.back, -ahead), axes.right, aside);
    const double pace =
        CELLS_A_SECOND *
        (input->held[GLFW_KEY_LEFT_SHIFT] || input->held[GLFW_KEY_RIGHT_SHIFT] ? 2 : 1) * seconds;
    const bool is_stepping = point_length(heading) > 0;
    if (is_stepping || app->shown->status.walk.is_unsettled) {
        const Command walk =
            command_to_walk(point_scale(heading, pace / fmax(point_length(heading), 1)), seconds);
        recorder_await(app, runner_command(app->runner, &walk));
        return true;
    }
    return turn != 0;
}
