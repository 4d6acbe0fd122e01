// What the keys and the panel's buttons do.
#include <stdarg.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "output/export.h"
#include "output/shot.h"
#include "viewer/app.h"

void app_say(App *app, bool is_error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->message, sizeof app->message, format, arguments);
    va_end(arguments);
    text_make_printable(app->message);
    fprintf(stderr, "diorama: %s\n", app->message);
    app->message_is_error = is_error;
    const double reading_seconds = (double)strlen(app->message) / 12;
    app->message_until = clock_seconds() + fmax(is_error ? 12 : 6, reading_seconds);
    app->ui_frames_due = 3;
}

void app_open(App *app, const char *name) {
    PendingAction pending = {PENDING_OPEN};
    snprintf(pending.source.name, sizeof pending.source.name, "%s", name);
    guard_request(app, &pending);
}

void app_reset(App *app) {
    guard_request(app,
                  &(PendingAction){PENDING_REBUILD, .settings = settings_copy(&app->settings)});
}

static void app_rebuild(App *app) {
    settings_leave_world(&app->settings);
    app_reset(app);
}

void app_apply(App *app, const SettingsGroup *group, const Param *param) {
    if (param->effect == PARAM_REBUILDS) {
        app_rebuild(app);
    } else if (param->effect != PARAM_VIEW) {
        char *value = param_text(param, group_settings(group, &app->settings));
        const Command command = command_to_set(param->name, value);
        free(value);
        runner_command(app->runner, &command);
    }
    if (param->reframes) {
        runner_ask_for_outline(app->runner);
    }
}

void app_set_seed(App *app, uint64_t seed) {
    app->settings.seed = seed & INT64_MAX;
    app_rebuild(app);
}

void app_pause(App *app) {
    app->is_playing = false;
    runner_set_rate(app->runner, 0, app->shown->opened);
}

void app_step(App *app, int64_t ticks) {
    app_pause(app);
    runner_step(app->runner, ticks);
}

void app_frame_scene(App *app) {
    app->wants_framing = true;
    runner_ask_for_outline(app->runner);
}

void app_choose_view(App *app, const char *view) {
    CameraSettings chosen;
    Error error;
    if (camera_settings_choose_view(&chosen, view, &error)) {
        orbit_face(&app->orbit, chosen.yaw, chosen.pitch);
        orbit_set_projection(&app->orbit, (Projection)chosen.projection);
        app_frame_scene(app);
    }
}

void app_toggle_projection(App *app) {
    const bool is_perspective = app->orbit.goal.projection == PROJECTION_PERSPECTIVE;
    orbit_set_projection(&app->orbit,
                         is_perspective ? PROJECTION_ORTHOGRAPHIC : PROJECTION_PERSPECTIVE);
}

// That under the window's middle; the first where a window's place is not told.
static GLFWmonitor *monitor_under(const int window[4]) {
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int area[4];
        glfwGetMonitorWorkarea(monitors[i], &area[0], &area[1], &area[2], &area[3]);
        const int x = window[0] + window[2] / 2 - area[0];
        const int y = window[1] + window[3] / 2 - area[1];
        if (x >= 0 && y >= 0 && x < area[2] && y < area[3]) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

void app_toggle_full_screen(App *app) {
    int *place = app->layout.windowed;
    if (glfwGetWindowMonitor(app->window)) {
        glfwSetWindowMonitor(app->window, nullptr, place[0], place[1], place[2], place[3],
                             GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(app->window, &place[0], &place[1]);
    glfwGetWindowSize(app->window, &place[2], &place[3]);
    GLFWmonitor *monitor = monitor_under(place);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    if (mode) {
        glfwSetWindowMonitor(app->window, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
}

bool app_has_ground(const App *app) {
    return app->shown && settings_world(&app->shown->settings)->has_ground;
}

void app_set(App *app, const char *key, const char *value) {
    const SettingsGroup *group;
    const Param *param = settings_find(key, &group);
    Error error;
    if (settings_set(&app->settings, key, value, &error)) {
        app_apply(app, group, param);
    } else {
        app_say(app, true, "%s", error.message);
    }
}
