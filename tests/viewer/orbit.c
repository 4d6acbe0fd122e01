#include <semaphore.h>

#include "runner/runner.h"
#include "support.h"
#include "viewer/orbit.h"

// In half-heights from the middle of the picture.
static Point on_screen(const Camera *camera, Point point) {
    const Axes axes = axes_from_angles(camera->yaw, camera->pitch);
    const Point offset = point_sub(point, camera_eye(camera));
    const double half_height = camera_half_height(camera, -point_dot(offset, axes.back));
    return (Point){point_dot(offset, axes.right) / half_height,
                   point_dot(offset, axes.up) / half_height, 0};
}

TEST(framing_fits_the_scene_snugly_at_any_aspect_ratio) {
    const Box box = {{1e6, -40, 0}, {1e6 + 70, 10, 9}};
    for (int i = 0; i < 60; i++) {
        const double aspect = (double[]){0.2, 1, 1.78, 6}[i % 4];
        Camera camera = {
            .yaw = 47.0 * i, .pitch = i * 3 - 87, .projection = (Projection)(i / 4 % 2)};
        camera_frame(&camera, &box, 1, aspect);
        double reach = 0;
        for (int corner = 0; corner < 8; corner++) {
            const Point seen = on_screen(&camera, box_corner(box, corner));
            reach = fmax(reach, fmax(fabs(seen.x) / aspect, fabs(seen.y)));
        }
        assert_near(reach, 0.91, 0.02);
    }
}

TEST(zooming_keeps_the_point_under_the_pointer) {
    for (Projection projection = PROJECTION_PERSPECTIVE; projection <= PROJECTION_ORTHOGRAPHIC;
         projection++) {
        Orbit orbit;
        orbit_place(&orbit, (Camera){{5, 5, 0}, 30, 40, 100, projection});
        const Point fixed = {17, -3, 2};
        const Point before = on_screen(&orbit.goal, fixed);
        for (int i = 0; i < 60; i++) {
            orbit_zoom(&orbit, 0.8, fixed);
        }
        assert_true(orbit.goal.distance > 1 && orbit.goal.distance < 2);
        assert_near(point_length(point_sub(on_screen(&orbit.goal, fixed), before)), 0, 1e-6);
    }
}

TEST(the_orbit_is_damped_comes_to_rest_and_never_flips) {
    Orbit orbit;
    orbit_place(&orbit, (Camera){.distance = 50});
    orbit_turn(&orbit, 90, 500);
    assert_true(orbit_glide(&orbit, 1.0 / 60));
    assert_true(orbit.camera.yaw > 0 && orbit.camera.yaw < 45);
    int frames = 0;
    while (orbit_glide(&orbit, 1.0 / 60) && frames < 99) {
        frames++;
    }
    assert_in_range(frames, 5, 60);
    assert_near(orbit.camera.pitch, 90, 0);
    assert_true(axes_from_angles(orbit.camera.yaw, orbit.camera.pitch).up.z >= 0);
}

static sem_t message, entered, released;

static void post_news(void *context) {
    (void)context;
    sem_post(&message);
}

static Snapshot *next_snapshot(Runner *runner) {
    Snapshot *snapshot;
    while (!(snapshot = runner_take_snapshot(runner))) {
        sem_wait(&message);
    }
    return snapshot;
}

static Runner *running(const char *name) {
    sem_init(&message, 0, 0);
    Runner *runner = runner_start(1, post_news, NULL);
    Source source = {0};
    snprintf(source.name, sizeof source.name, "%s", name);
    runner_open(runner, &source, 0);
    snapshot_destroy(next_snapshot(runner));
    return runner;
}

static void stalled_tick(Scene *scene, void *job, Progress *progress, RunnerMessage *outcome) {
    (void)job;
    (void)progress;
    sem_post(&entered);
    sem_wait(&released);
    Error error;
    outcome->is_error = !scene_tick(scene, &error);
}

// Were any of these calls to wait for the simulation, the test would never end.
TEST(the_camera_moves_while_a_tick_is_stalled) {
    sem_init(&entered, 0, 0);
    sem_init(&released, 0, 0);
    Runner *runner = running("life");
    runner_job(runner, stalled_tick, NULL);
    sem_wait(&entered);
    Orbit orbit;
    orbit_place(&orbit, (Camera){.distance = 50});
    orbit_turn(&orbit, 77, 0);
    for (bool is_moving = true; is_moving;) {
        is_moving = orbit_glide(&orbit, 1.0 / 60);
        runner_set_viewpoint(runner, &(Viewpoint){orbit.camera, .width = 64, .height = 64}, 1, 1);
        runner_set_rate(runner, 0, 1);
        snapshot_destroy(runner_take_snapshot(runner));
        assert_true(runner_is_busy(runner));
    }
    sem_post(&released);
    for (bool has_caught_up = false; !has_caught_up;) {
        Snapshot *snapshot = next_snapshot(runner);
        has_caught_up = snapshot->tick == 1 && snapshot->camera.yaw == 77;
        snapshot_destroy(snapshot);
    }
    runner_stop(runner);
}

TEST(a_failed_load_leaves_the_scene_as_it_was) {
    Runner *runner = running("life-acorn");
    runner_step(runner, 1);
    snapshot_destroy(next_snapshot(runner));
    runner_open(runner, &(Source){.name = "missing.rle"}, 0);
    RunnerMessage told;
    while (!runner_take_message(runner, &told)) {
        sem_wait(&message);
    }
    assert_true(told.is_error);
    assert_contains(told.text, "missing.rle");
    for (bool is_current = false; !is_current;) {
        Snapshot *snapshot = next_snapshot(runner);
        is_current = runner_is_up_to_date(runner, snapshot);
        assert_string_equal(snapshot->name, "life-acorn");
        assert_true(snapshot->tick == 1 || !is_current);
        snapshot_destroy(snapshot);
    }
    runner_stop(runner);
}

RUN_TESTS(CASE(framing_fits_the_scene_snugly_at_any_aspect_ratio),
          CASE(zooming_keeps_the_point_under_the_pointer),
          CASE(the_orbit_is_damped_comes_to_rest_and_never_flips),
          CASE(the_camera_moves_while_a_tick_is_stalled),
          CASE(a_failed_load_leaves_the_scene_as_it_was))
