// Films the window. While it does, the scene, the walk and the camera run by frames and not by the
// clock: each frame waits for its ticks, so none is dropped however slow the machine.
#include <string.h>

#include "base/clock.h"
#include "output/record.h"
#include "viewer/app.h"

constexpr double FPS = 30.0;

typedef struct Wrap {
    Video *video;
    bool is_good;
    Error error;
    Claim name;
} Wrap;

static void wrap_up(Scene *, void *job, Progress *progress, RunnerMessage *message) {
    Wrap *wrap = job;
    message_of_file(message, video_close(wrap->video, wrap->is_good, progress, &wrap->error),
                    wrap->name.path, &wrap->error);
    claim_release(&wrap->name);
    free(wrap);
}

static void stop(App *app, const Error *error) {
    Recorder *recorder = &app->recorder;
    Wrap *wrap = NEW(Wrap);
    *wrap =
        (Wrap){recorder->video, !error && recorder->frames > 0,
               error ? *error : (Error){"it was stopped before its first frame"}, recorder->name};
    recovery_catch_up(app);
    runner_job(app->runner, wrap_up, wrap);
    free(recorder->image.pixels);
    *recorder = (Recorder){.kind = recorder->kind};
}

void recorder_toggle(App *app) {
    static const char *const ENDINGS[] = {".mp4", ".webm", ".gif", ""};
    Recorder *recorder = &app->recorder;
    if (recorder->video) {
        stop(app, nullptr);
        return;
    }
    const Shot shot = {app->frame.viewpoint.width, app->frame.viewpoint.height};
    char pattern[PATH_SIZE];
    output_folder(pattern);
    recorder->name = app_claim_name(app, pattern, ENDINGS[recorder->kind]);
    snprintf(pattern, sizeof pattern, "%s%s", recorder->name.path,
             *ENDINGS[recorder->kind] ? "" : "/%04d.png");
    Error error;
    recorder->video = video_open(pattern, &shot, FPS, &error);
    if (!recorder->video) {
        claim_release(&recorder->name);
        app_say(app, true, "%s", error.message);
        return;
    }
    recorder->image = (Image){shot.width, shot.height, false,
                              NEW_ARRAY(uint8_t, 4 * (size_t)shot.width * (size_t)shot.height)};
    recorder->blend = recorder->next_blend = 1;
    runner_set_rate(app->runner, 0, app->shown->opened);
    recorder->awaited = runner_step(app->runner, 0);
}

double recorder_seconds(App *app, double seconds) {
    Recorder *recorder = &app->recorder;
    if (!recorder->video) {
        return seconds;
    }
    const bool moves = recorder->owes_motion;
    recorder->owes_motion = false;
    return moves ? 1 / FPS : 0;
}

void recorder_await(App *app, uint64_t ticket) {
    app->recorder.awaited = ticket;
}

static bool has_its_ticks(const App *app) {
    return app->shown->obeyed >= app->recorder.awaited;
}

double recorder_blend(App *app) {
    Recorder *recorder = &app->recorder;
    if (has_its_ticks(app)) {
        recorder->blend = recorder->next_blend;
    }
    return recorder->blend;
}

void recorder_capture(App *app) {
    Recorder *recorder = &app->recorder;
    if (!recorder->video || !has_its_ticks(app) || app->passes == 0 ||
        clock_seconds() < recorder->next_frame_time) {
        return;
    }
    if (app->frame.viewpoint.width != recorder->image.width ||
        app->frame.viewpoint.height != recorder->image.height ||
        recorder->frames == VIDEO_MAX_FRAMES) {
        stop(app, nullptr);
        return;
    }
    Error error;
    renderer_read(app->renderer, recorder->image.pixels, recorder->image.width);
    if (!video_add(recorder->video, &recorder->image, &error)) {
        stop(app, &error);
        return;
    }
    recorder->frames++;
    recorder->owes_motion = true;
    recorder->next_frame_time =
        fmax(recorder->next_frame_time + 1 / FPS, clock_seconds() - 1 / FPS);
    const double ticks =
        recorder->next_blend - 1 + (app->is_playing ? app->settings.rate / FPS : 0);
    recorder->awaited = runner_step(app->runner, film_ticks_due(ticks, &recorder->next_blend));
    app->ui_frames_due = MAX(app->ui_frames_due, 1);
}

int32_t recorder_whole_seconds(const App *app) {
    return (int32_t)(app->recorder.frames / FPS);
}
