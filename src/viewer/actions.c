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
    app->message_until = clock_seconds() + (is_error ? 12 : 6);
    app->ui_frames_due = 3;
}

void app_open(App *app, const char *name) {
    source_free(&app->requested);
    app->requested = (Source){0};
    snprintf(app->requested.name, sizeof app->requested.name, "%s", name);
    app->is_reloading = false;
    runner_open(app->runner, &app->requested, 0);
}

void app_rebuild(App *app) {
    Settings *settings = &app->settings;
    if (!settings->file[0]) { // these may not exist in the new world
        settings->display.level = MIN(settings->display.level, settings->dungeon.levels);
        settings->route.show &= settings->world == WORLD_DUNGEON;
        for (size_t i = 0; i < COUNT_OF(settings->route.from); i++) {
            settings->route.from[i] = settings->route.to[i] = settings->walker_display.lure[i] =
                NAN;
        }
    }
    runner_rebuild(app->runner, settings);
}

void app_apply(App *app, const SettingsGroup *group, const Param *param) {
    if (param->effect == PARAM_REBUILDS) {
        app_rebuild(app);
    } else if (param->effect != PARAM_VIEW) {
        Command command = {.kind = COMMAND_SET};
        snprintf(command.key, sizeof command.key, "%s", param->name);
        param_format(param, group_settings(group, &app->settings), command.value,
                     sizeof command.value);
        runner_command(app->runner, &command);
    }
    if (strcmp(param->name, "dungeon.level") == 0) { // all the storeys take far more room than one
        runner_ask_for_outline(app->runner);
    }
}

void app_set_seed(App *app, uint64_t seed) {
    app->settings.seed = seed & INT64_MAX;
    app_rebuild(app);
}

void app_step(App *app) {
    app->is_playing = false;
    runner_set_rate(app->runner, 0, app->shown->opened);
    runner_step(app->runner);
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

// diorama-SCENE-1.png in the working folder, or the first such name that is free.
static void choose_new_name(const App *app, const char *extension, char *path, size_t size) {
    char scene[48];
    const char *name = path_name(app->shown->name);
    text_copy_plain(scene, MIN(sizeof scene, strcspn(name, ".") + 1), name);
    int number = 1;
    do {
        snprintf(path, size, "diorama-%s-%d.%s", scene, number++, extension);
    } while (file_exists(path));
}

static void note_saved(Notice *notice, const char *path) {
    char whole[PATH_SIZE];
    notice_add(notice, "Saved %s", realpath(path, whole) ? whole : path);
}

void app_screenshot(App *app) {
    char path[128];
    choose_new_name(app, "png", path, sizeof path);
    Frame frame = app->frame;
    frame.stage = &app->shown->stage;
    frame.shift = 0;
    Error error;
    Notice notice = {""};
    const bool is_saved = shot_save(app->renderer, &frame, app->quality, path, &error);
    note_saved(&notice, path);
    app_say(app, !is_saved, "%s", is_saved ? notice.text : error.message);
    app->passes = 0;
}

static bool export_on_runner(Scene *scene, const char *path, Notice *notice, Error *error) {
    Notice remarks = {""};
    if (!export_scene(scene, path, &remarks, error)) {
        return false;
    }
    note_saved(notice, path);
    if (remarks.text[0]) {
        notice_add(notice, "%s", remarks.text);
    }
    return true;
}

void app_export(App *app, const char *extension) {
    char path[128];
    choose_new_name(app, extension, path, sizeof path);
    runner_errand(app->runner, export_on_runner, path);
}
