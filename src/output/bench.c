#include "output/bench.h"

#include <semaphore.h>

#include "base/clock.h"
#include "base/memory.h"
#include "runner/runner.h"

enum { WARM_UP_FRAMES = 5, FRAMES = 180 };

static void post(void *semaphore) {
    sem_post(semaphore);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// On foot the person turns more slowly and keeps walking, sliding along whatever is in the way.
static void move_camera(Runner *runner, const Snapshot *snapshot, Camera *camera) {
    camera->yaw += 360.0 / FRAMES;
    if (camera->projection == PROJECTION_WALK) {
        camera->target = snapshot->status.walk.eye;
        const Point step = point_scale(axes_from_angles(camera->yaw, 0).back, -0.1);
        const Command walk = command_to_walk(step, 1.0 / 30);
        runner_command(runner, &walk);
    }
}

static bool time_frames(Renderer *renderer, Runner *runner, Snapshot **snapshot,
                        Viewpoint viewpoint, double *times, RenderStats *most, Error *error) {
    for (int i = -WARM_UP_FRAMES; i < FRAMES; i++) {
        const double start = clock_seconds();
        Snapshot *newer = runner_take_snapshot(runner);
        if (newer) {
            snapshot_destroy(*snapshot);
            *snapshot = newer;
        }
        move_camera(runner, *snapshot, &viewpoint.camera);
        runner_set_viewpoint(runner, &viewpoint, (FramingRoom){1, 1}, (*snapshot)->opened);
        const Frame frame = {&(*snapshot)->stage, viewpoint,
                             .blend = snapshot_blend(*snapshot, start),
                             .seconds = (double)(*snapshot)->tick / TICKS_PER_SECOND};
        for (int pass = 0; pass < quality_passes(viewpoint.quality); pass++) {
            if (!renderer_draw(renderer, &frame, pass, error)) {
                return false;
            }
        }
        renderer_finish();
        if (i >= 0) {
            times[i] = 1000 * (clock_seconds() - start);
            most->triangles = MAX(most->triangles, renderer_stats(renderer).triangles);
            most->draw_calls = MAX(most->draw_calls, renderer_stats(renderer).draw_calls);
        }
    }
    return true;
}

bool bench_run(Renderer *renderer, Scene *scene, Viewpoint viewpoint, int threads,
               BenchResult *result, Error *error) {
    sem_t message;
    sem_init(&message, 0, 0);
    Runner *runner = runner_start(threads, post, &message);
    const double rate = scene_settings(scene)->rate;
    runner_set_viewpoint(runner, &viewpoint,
                         (FramingRoom){(double)viewpoint.width / viewpoint.height, 1}, 0);
    runner_adopt(runner, scene);
    Snapshot *snapshot = nullptr;
    while (!snapshot || !snapshot->report) { // the first report is part of loading
        sem_wait(&message);
        Snapshot *newer = runner_take_snapshot(runner);
        if (newer) {
            snapshot_destroy(snapshot);
            snapshot = newer;
        }
    }
    viewpoint.camera = snapshot->camera;
    viewpoint.look = snapshot->settings.look;
    const int64_t first_tick = snapshot->tick;
    const double start = clock_seconds();
    runner_set_rate(runner, rate, snapshot->opened);
    double times[FRAMES];
    *result = (BenchResult){.frames = FRAMES};
    const bool is_good =
        time_frames(renderer, runner, &snapshot, viewpoint, times, &result->most, error);
    if (is_good) {
        result->ticks_a_second = (double)(snapshot->tick - first_tick) / (clock_seconds() - start);
        qsort(times, FRAMES, sizeof *times, ascending);
        result->frame_ms = times[FRAMES / 2];
        result->frame_ms_p99 = times[(FRAMES * 99 + 99) / 100 - 1];
    }
    snapshot_destroy(snapshot);
    runner_stop(runner);
    sem_destroy(&message);
    return is_good;
}
