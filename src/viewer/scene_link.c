// Keeps the window in step with the simulation thread, and with the scene's files on disk.
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "mesh/tile_cache.h"
#include "viewer/app.h"

enum { UPLOAD_BYTES_A_FRAME = 16 << 20 };

constexpr double WATCH_SECONDS = 0.25;

bool app_is_loading(const App *app) {
    return !app->shown || app->shown->obeyed < app->load_ticket;
}

static uint64_t stamp_of_files(const App *app) {
    return stamp_with(is_bundled_scene(app->source.name) ? 0 : file_stamp(app->source.name),
                      file_stamp(settings_source_file(&app->settings)));
}

// The scene is built again as it is now set, since the panel may have named the file.
static void watch_other_files(App *app, uint64_t stamp) {
    Watch *watch = &app->watch;
    const bool is_steady = stamp == watch->others_last_seen;
    watch->others_last_seen = stamp;
    if (is_steady && stamp != watch->others_loaded && !app->settings.resumes) {
        watch->others_loaded = stamp;
        guard_request(app, &(PendingAction){PENDING_REBUILD, true, source_copy(&app->source),
                                            settings_copy(&app->settings)});
    }
}

void app_watch_files(App *app) {
    Watch *watch = &app->watch;
    if (!app->shown || clock_seconds() < watch->next_look) {
        return;
    }
    // A save changes only when it is saved over.
    const bool has_files =
        !app->settings.save[0] && (app->settings.file[0] || !is_bundled_scene(app->source.name));
    const uint64_t others = settings_stamp_of_files(&app->settings);
    watch->next_look = has_files || others ? clock_seconds() + WATCH_SECONDS : INFINITY;
    const uint64_t stamp = stamp_of_files(app);
    const bool is_steady = stamp == watch->last_seen; // an editor may still be writing
    watch->last_seen = stamp;
    const bool is_answering = app->guard.question != QUESTION_NONE || app->guard.goes_on;
    if (is_answering || app_is_loading(app)) {
        return;
    }
    if (!has_files || !is_steady || stamp == watch->loaded) {
        watch_other_files(app, others);
        return;
    }
    watch->loaded = stamp;
    const bool is_ground = file_is_same(app->source.name, settings_source_file(&app->settings)) ||
                           is_bundled_scene(app->source.name);
    guard_request(app, &(PendingAction){is_ground ? PENDING_REBUILD : PENDING_OPEN, true,
                                        source_copy(&app->source), settings_copy(&app->settings)});
}

// The scene knows nothing of later changes to how it is looked at.
static void take_settings(App *app, const Snapshot *snapshot, bool with_look) {
    const Look look = app->settings.look;
    const double rate = app->settings.rate;
    settings_free(&app->settings);
    app->settings = settings_copy(&snapshot->settings);
    if (!with_look) {
        app->settings.look = look;
        app->settings.rate = rate;
    }
}

static void greet_source(App *app, const Snapshot *snapshot) {
    take_settings(app, snapshot, true);
    source_free(&app->source);
    app->source = source_copy(&app->requested);
    snprintf(app->source.name, sizeof app->source.name, "%s", snapshot->name);
    app->watch = (Watch){.loaded = stamp_of_files(app)};
    if (app->is_reloading) {
        return;
    }
    tool_put_down(app);
    if (!is_bundled_scene(snapshot->name)) {
        recent_add(snapshot->name);
    }
    app->walk.has_walked = false;
    orbit_place(&app->orbit, snapshot->camera);
    const CameraSettings *asked = &snapshot->settings.camera;
    app->orbit.is_fitted = asked->zoom == 1 && isnan(asked->target[0]) && isnan(asked->distance);
    if (snapshot->camera.projection == PROJECTION_WALK) {
        walk_resume(app, snapshot->camera);
    }
}

// A new layout of the same size keeps the camera, so that seeds can be compared.
static void follow_outline(App *app, const Snapshot *snapshot, bool keeps_camera) {
    Box extent = BOX_EMPTY;
    for (ptrdiff_t i = 0; i < arrlen(snapshot->outline); i++) {
        extent = box_union(extent, snapshot->outline[i]);
    }
    const Point growth = point_sub(extent.high, app->extent.high);
    const bool has_resized = fabs(growth.x) + fabs(growth.y) + fmax(fabs(growth.z) - 8, 0) > 0.5;
    if (!app->walk.is_on && (app->wants_framing || (has_resized && !keeps_camera))) {
        orbit_frame(&app->orbit, snapshot->outline, arrlenu(snapshot->outline),
                    layout_framing_room(app));
    }
    app->extent = extent;
    app->wants_framing = false;
}

static void greet_scene(App *app, const Snapshot *snapshot) {
    const bool walks_on = app->is_reloading && app->walk.is_on;
    const Point eye = app->orbit.goal.target;
    walk_end(app);
    app->walk.has_walked = false;
    if (walks_on) {
        walk_toggle(app, &(Point){eye.x, eye.y, eye.z - 0.5});
        app->walk.keeps_heading = true;
    }
    if (app->message_is_error && app->message_until > 0) { // it was about the last attempt
        app->message_until = clock_seconds();
    }
    saving_start_afresh(app, &snapshot->settings);
}

// Of what is under the pointer, or selected, or there to be undone.
static bool tells_otherwise(const Snapshot *now, const Snapshot *before) {
    return strcmp(now->status.hover, before->status.hover) != 0 ||
           strcmp(now->status.place, before->status.place) != 0 ||
           now->status.click.help != before->status.click.help ||
           now->status.prompt != before->status.prompt || now->can_undo != before->can_undo ||
           now->can_redo != before->can_redo;
}

static void show(App *app, Snapshot *snapshot) {
    const Snapshot *old = app->shown;
    const bool is_new_source = !old || snapshot->opened != old->opened;
    if (!old || snapshot->built != old->built) {
        greet_scene(app, snapshot);
    }
    if (is_new_source) {
        greet_source(app, snapshot);
    } else if (runner_is_up_to_date(app->runner, snapshot)) {
        take_settings(app, snapshot, false);
    }
    if (!old || snapshot->built != old->built) {
        app->watch.others_loaded = settings_stamp_of_files(&snapshot->settings);
        app->watch.next_look = 0;
    }
    if (snapshot->outline) {
        follow_outline(app, snapshot, is_new_source || app->is_reloading);
        app->is_reloading = false;
    }
    if (snapshot->status.has_focus && !app->walk.is_on) {
        app->orbit.goal.target = snapshot->status.focus;
        app->orbit.is_fitted = false;
    }
    // Undo, or a new course from the past, can leave a person standing in the scene.
    if (snapshot->status.walk.is_walking && !app->walk.is_on &&
        snapshot->tick == snapshot->last_tick && runner_is_up_to_date(app->runner, snapshot)) {
        runner_command(app->runner, &(Command){.verb = VERB_STOP_WALK});
    }
    if (snapshot->status.stays_in_view && old &&
        (snapshot->tick != old->tick || !old->status.stays_in_view)) {
        app_frame_scene(app);
    }
    if (snapshot->report || is_new_source) {
        json_object_put(app->report);
        app->report = json_object_get(snapshot->report);
    }
    if (!old || snapshot->tick != old->tick) {
        app->is_moving = old && snapshot->stage.signature != old->stage.signature;
    }
    if (!old || snapshot->report || (snapshot->tick != old->tick && !app->is_playing) ||
        tells_otherwise(snapshot, old) || app->walk.is_on) {
        app->ui_frames_due = MAX(app->ui_frames_due, snapshot->report && !is_new_source ? 1 : 2);
    }
    snapshot_destroy(app->shown);
    app->shown = snapshot;
}

bool app_follow_runner(App *app, Error *error) {
    RunnerMessage message;
    while (runner_take_message(app->runner, &message)) {
        if (message.is_error && !app->shown && !app->arriving && !message.stopped_ticking) {
            return FAIL(error, "%s", message.text);
        }
        if (!recovery_take_message(app, &message) && message.text[0] && !message.is_conflict) {
            app_say(app, message.is_error, "%s", message.text);
        }
        if (message.clipboard && !message.is_error) {
            glfwSetClipboardString(app->window, (const char *)message.clipboard);
        }
        arrfree(message.clipboard);
        saving_take_message(app, &message);
        app->is_playing &= !message.stopped_ticking;
        app->is_reloading &= !message.is_error;
    }
    if (!app->arriving) {
        app->arriving = runner_take_snapshot(app->runner);
    }
    if (app->arriving &&
        renderer_prepare(app->renderer, &app->arriving->stage, UPLOAD_BYTES_A_FRAME)) {
        show(app, app->arriving);
        app->arriving = nullptr;
    }
    return true;
}
