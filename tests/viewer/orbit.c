// The camera that the pointer turns.
#include <semaphore.h>

#include "support/runners.h"
#include "viewer/orbit.h"

// In half-heights from the middle of the picture.
static Point on_screen(const Camera *camera, Point point) {
    const Axes axes = axes_from_angles(camera->yaw, camera->pitch);
    const Point offset = point_sub(point, camera_eye(camera));
    const double half_height = camera_half_height(camera, -point_dot(offset, axes.back));
    return (Point){point_dot(offset, axes.right) / half_height,
                   point_dot(offset, axes.up) / half_height, 0};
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

static sem_t entered;
static sem_t released;

static void stalled_tick(Scene *scene, void *, Progress *, RunnerMessage *outcome) {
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
    runner_job(runner, stalled_tick, nullptr);
    sem_wait(&entered);
    Orbit orbit;
    orbit_place(&orbit, (Camera){.distance = 50});
    orbit_turn(&orbit, 77, 0);
    for (bool is_moving = true; is_moving;) {
        is_moving = orbit_glide(&orbit, 1.0 / 60);
        runner_set_viewpoint(runner, &(Viewpoint){orbit.camera, .width = 64, .height = 64},
                             (FramingRoom){1, 1}, 1);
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

RUN_TESTS(CASE(zooming_keeps_the_point_under_the_pointer),
          CASE(the_orbit_is_damped_comes_to_rest_and_never_flips),
          CASE(the_camera_moves_while_a_tick_is_stalled))
