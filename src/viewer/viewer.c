// The window and its loop. It draws only while something changes or a picture is being refined.
#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "base/embedded.h"
#include "base/memory.h"
#include "viewer/app.h"
#include "viewer/stopping.h"

constexpr double SHORTEST_FRAME_SECONDS = 1.0 / 144; // where the display does not set the pace
constexpr double REFINING_SECONDS = 0.005; // a fast device takes all its passes in one frame
constexpr double LONGEST_STEP_SECONDS = 0.1;
constexpr int SLOW_FRAME_MS = 25;

static bool fail_in_glfw(Error *error, const char *what) {
    const char *cause = nullptr;
    glfwGetError(&cause);
    return FAIL(error, "%s (%s); 'diorama shot' needs no display", what,
                cause ? cause : "no reason given");
}

static void wake_window(void *) {
    glfwPostEmptyEvent();
}

// GLFW's errors are read only where a call says that it failed. The others, such as Wayland's for
// calls that it does not support, do no harm.
static bool open_window(App *app, const ViewerStart *start, Error *error) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // a full screen stays while another is used
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !start->has_size);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Diorama");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "diorama");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "diorama"); // the name of its desktop entry
#endif
    app->window = glfwCreateWindow(start->width, start->height, "Diorama", nullptr, nullptr);
    if (!app->window) {
        return fail_in_glfw(error, "cannot open a window with OpenGL 3.3");
    }
    glfwMakeContextCurrent(app->window);
    glfwSwapInterval(1);
    app->renderer = renderer_create(glfwGetProcAddress, error);
    if (!app->renderer) {
        return false;
    }
    ui_open(app->window, EMBEDDED_FONTS[0].bytes.data, EMBEDDED_FONTS[0].bytes.size);
    input_connect(app);
    return true;
}

static void set_title(App *app) {
    const Snapshot *shown = app->shown;
    char name[80];
    char title[sizeof app->title];
    text_copy_plain(name, sizeof name, path_name(app_scene_name(app)));
    snprintf(title, sizeof title, "%s, ", name);
    if (app->walk.is_on && shown->status.walk.is_walking) {
        text_append(title, sizeof title, "on foot at %d,%d", shown->status.walk.cell.x,
                    shown->status.walk.cell.y);
    } else if (app->is_playing && shown->status.doing[0]) {
        text_append(title, sizeof title, "%s", shown->status.doing);
    } else if (app->is_playing) {
        text_append(title, sizeof title, "%.*f ticks a second", shown->rate_reached < 10,
                    shown->rate_reached);
    } else {
        text_append(title, sizeof title, "paused at tick %" PRId64, shown->tick);
    }
    text_append(title, sizeof title, " - Diorama");
    if (strcmp(title, app->title) != 0) {
        memcpy(app->title, title, sizeof title);
        glfwSetWindowTitle(app->window, title);
    }
}

// Starts the picture again if it is out of date.
static void describe_frame(App *app, double now) {
    int width;
    int height;
    glfwGetFramebufferSize(app->window, &width, &height);
    const Frame old = app->frame;
    Frame *frame = &app->frame;
    frame->viewpoint = (Viewpoint){app->orbit.camera, app->settings.look, MAX(width, 1),
                                   MAX(height, 1), QUALITY_DRAFT};
    frame->shift = app->recorder.video ? 0 : layout_shift(app);
    runner_set_viewpoint(app->runner, &frame->viewpoint, layout_framing_room(app),
                         app->shown ? app->shown->opened : 0);
    if (!app->shown) {
        return;
    }
    runner_set_rate(app->runner, app->is_playing && !app->recorder.video ? app->settings.rate : 0,
                    app->shown->opened);
    frame->stage = &app->shown->stage;
    frame->blend = app->recorder.video ? recorder_blend(app)
                   : app->is_moving    ? snapshot_blend(app->shown, now)
                                       : 1;
    if (!viewpoint_equal(&frame->viewpoint, &old.viewpoint) || frame->shift != old.shift ||
        frame->blend != old.blend || frame->stage->signature != app->frame_signature) {
        frame->seconds = ((double)app->shown->tick + frame->blend - 1) / TICKS_PER_SECOND;
        app->frame_signature = frame->stage->signature;
        app->passes = 0;
        app->input.picture_has_changed = true;
    }
}

static bool wants_passes(const App *app) {
    return app->shown && app->passes < quality_passes(app->quality);
}

static bool draw(App *app, double start, Error *error) {
    // Where the scene is slow to draw, the panel answers a press first, over the last picture.
    app->answers_first = app->input.has_pressed && app->frame_ms > SLOW_FRAME_MS &&
                         !app->answers_first && !app->walk.is_on;
    const bool has_passes = wants_passes(app) && !app->answers_first;
    while (has_passes && wants_passes(app)) {
        if (!renderer_draw(app->renderer, &app->frame, app->passes++, error)) {
            return false;
        }
        if (clock_seconds() - start < REFINING_SECONDS) {
            renderer_finish(); // to learn how long the pass really took
        }
        if (clock_seconds() - start >= REFINING_SECONDS) {
            break;
        }
    }
    renderer_present(app->renderer);
    ui_begin_frame();
    layout_draw(app);
    renderer_use_window(); // a button may have drawn a screenshot
    ui_end_frame();
    stopping_show_frame(app->window);
    app->ui_frames_due = MAX(app->ui_frames_due - 1, 0);
    if (has_passes) {
        app->frame_ms +=
            (1000 * (clock_seconds() - start) - app->frame_ms) / (app->frame_ms > 0 ? 5 : 1);
    }
    return true;
}

// Sleeps until an event, message from the simulation, or the next thing that is due.
static void wait_for_work(App *app, bool is_busy, double frame_start) {
    const double now = clock_seconds();
    const double next_duty =
        fmin(app->watch.next_look, app->recovery.ticket ? INFINITY : app->recovery.due);
    double until = is_busy ? frame_start + SHORTEST_FRAME_SECONDS : fmin(next_duty, now + 3600);
    if (!is_busy && (runner_is_busy(app->runner) || app->message_until > 0 || ui_is_typing())) {
        until = fmin(until, now + 0.1); // for the progress bar, a message's end, and the caret
    }
    stopping_wait_for_events(until - now);
    const bool message_ends = app->message_until > 0 && clock_seconds() >= app->message_until;
    if (message_ends) {
        app->message_until = 0;
    }
    const bool has_progress = runner_progress(app->runner) >= 0;
    if (message_ends || has_progress || app->had_progress || ui_is_typing()) {
        app->ui_frames_due = MAX(app->ui_frames_due, 1);
    }
    app->had_progress = has_progress;
}

static bool owes_files(const App *app) {
    return app->saving.is_due || app->saving.ticket || arrlen(app->requests) > 0;
}

static bool run_loop(App *app, Error *error) {
    bool was_moving = false;
    for (double last = clock_seconds(); (!app->is_done || owes_files(app)) && !stopping_signal();) {
        if (glfwWindowShouldClose(app->window)) {
            if (stopping_has_lost_display(app->window)) {
                return FAIL(error, LOST_DISPLAY_MESSAGE);
            }
            guard_request(app, &(PendingAction){PENDING_QUIT});
        }
        const double now = clock_seconds();
        // After a rest, the time slept is no part of the first step.
        const double seconds =
            recorder_seconds(app, fmin(now - last, was_moving ? LONGEST_STEP_SECONDS : 1.0 / 60));
        app->clock += seconds;
        last = now;
        if (!app_follow_runner(app, error)) {
            return false;
        }
        app_watch_files(app);
        input_process(app);
        was_moving = walk_update(app, seconds);
        was_moving |= stroke_update(app);
        was_moving |= orbit_glide(&app->orbit, seconds);
        describe_frame(app, now);
        saving_update(app);
        jobs_update(app);
        recovery_update(app);
        layout_update(app);
        const bool is_visible = !glfwGetWindowAttrib(app->window, GLFW_ICONIFIED);
        if (is_visible && (wants_passes(app) || app->ui_frames_due > 0) && !draw(app, now, error)) {
            return false;
        }
        if (app->shown) {
            set_title(app);
            recorder_capture(app);
        }
        const bool is_blending = app->shown && app->frame.blend < 1;
        const bool is_busy =
            is_visible && (was_moving || app->recorder.video || is_blending || wants_passes(app) ||
                           app->ui_frames_due > 0 || app->arriving || arrlen(app->input.queue) > 0);
        input_follow_picture(app, !is_busy);
        wait_for_work(app, app->is_done || is_busy, now);
    }
    return true;
}

static void catch_up(void *app) {
    recovery_catch_up(app);
}

// It makes no call on the display, which may be gone.
static void finish_work(void *context) {
    App *app = context;
    layout_stop_jobs(app);
    if (!app->is_done) {
        recovery_rescue(app);
    }
    if (app->recorder.video) {
        recorder_toggle(app);
    }
    runner_stop(app->runner);
    app->runner = nullptr;
    recovery_close(app, !app->is_done && app_has_unsaved_edits(app));
}

static void close_app(App *app) {
    if (app->runner) {
        finish_work(app);
    }
    stopping_unwatch();
    guard_free(app);
    layout_free(&app->layout);
    if (app->renderer) {
        ui_close();
    }
    renderer_destroy(app->renderer);
    snapshot_destroy(app->shown);
    snapshot_destroy(app->arriving);
    json_object_put(app->report);
    source_free(&app->source);
    source_free(&app->requested);
    settings_free(&app->settings);
    arrfree(app->requests);
    arrfree(app->input.queue);
    arrfree(app->input.held_actions);
    arrfree(app->browser.entries);
    free(app);
    glfwTerminate();
}

bool viewer_run(const ViewerStart *start, Error *error) {
    memory_keep_for_reuse();
#ifdef GLFW_PLATFORM_X11
    // GLFW would try Wayland first, whose library prints an error where this is not set.
    if (!getenv("XDG_RUNTIME_DIR") && !getenv("WAYLAND_DISPLAY") && !getenv("WAYLAND_SOCKET") &&
        glfwPlatformSupported(GLFW_PLATFORM_X11)) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    if (!glfwInit()) {
        return fail_in_glfw(error, "cannot open a window");
    }
    App *app = NEW(App);
    app->quality = start->quality;
    app->is_playing = true;

    app->picture_scale = 1;
    tools_init(&app->hand);
    app->ui_frames_due = 1;
    app->watch.next_look = app->recovery.due = INFINITY;
    app->requested = source_copy(&start->source);
    settings_init(&app->settings);
    orbit_place(&app->orbit, (Camera){.distance = 1});
    bool is_good = open_window(app, start, error);
    if (is_good) {
        app->runner = runner_start(start->threads, wake_window, nullptr);
        describe_frame(app, 0);
        app->load_ticket = runner_open(app->runner, &app->requested, start->ticks);
        stopping_watch((Duties){catch_up, finish_work, app});
        recovery_find_offer(app);
        is_good = run_loop(app, error);
    }
    close_app(app);
    stopping_pass_on();
    return is_good;
}
