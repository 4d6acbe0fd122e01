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
    Intent intent = {INTENT_OPEN};
    snprintf(intent.source.name, sizeof intent.source.name, "%s", name);
    guard_request(app, &intent);
}

void app_reset(App *app) {
    guard_request(app, &(Intent){INTENT_REBUILD, .settings = settings_copy(&app->settings)});
}

static void app_rebuild(App *app) {
    Settings *settings = &app->settings;
    if (!settings->file[0]) { // these may not exist in the new world
        settings->display.level = MIN(settings->display.level, settings->dungeon.levels);
        settings->route.show &= settings->world == WORLD_DUNGEON;
        for (size_t i = 0; i < COUNT_OF(settings->route.from); i++) {
            settings->route.from[i] = settings->route.to[i] = settings->walker_display.lure[i] =
                NAN;
        }
    }
    settings->resumes = false;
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
    if (strcmp(param->name, "dungeon.level") == 0 ||
        strcmp(param->name, "puyo.chart") == 0) { // these change the room that the scene takes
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

void app_click(App *app, Point point, bool picks_route) {
    const CommandKind kind =
        picks_route && app->click != COMMAND_ROUTE_TO ? COMMAND_ROUTE_FROM : app->click;
    runner_command(app->runner, &(Command){kind, .point = point});
    app->click = kind == COMMAND_ROUTE_FROM ? COMMAND_ROUTE_TO : COMMAND_CLICK;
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
