#include "output/record.h"

#include "output/headless.h"

constexpr double FOLLOWING_SECONDS = 0.4; // for the camera to close all but 1/e of the gap

int64_t film_ticks_due(double ticks, double *blend) {
    const double whole = ceil(ticks - 1e-6);
    *blend = fmin(1 - (whole - ticks), 1);
    return (int64_t)whole;
}

// On a turntable it turns about the scene's middle, from far enough that no side leaves the
// picture.
static Camera frame_for_turning(Scene *scene, Camera camera, double aspect) {
    const CameraSettings *settings = &scene_settings(scene)->camera;
    Box *boxes = scene_outline(scene);
    Box whole = BOX_EMPTY;
    for (ptrdiff_t i = 0; i < arrlen(boxes); i++) {
        whole = box_union(whole, boxes[i]);
    }
    if (isnan(settings->target[0])) {
        camera.target = box_centre(whole);
    }
    double farthest = 0;
    for (int yaw = 0; yaw < 360; yaw += 5) {
        const Camera turned = {box_centre(whole), yaw, camera.pitch, 0, camera.projection};
        farthest = fmax(farthest, camera_distance_to_hold(&turned, boxes, arrlenu(boxes), aspect));
    }
    if (isnan(settings->distance)) {
        camera.distance = fmax(farthest / settings->zoom, 1);
    }
    arrfree(boxes);
    return camera;
}

static Camera wanted_camera(Scene *scene, const Film *film) {
    const double aspect = (double)film->shot.width / film->shot.height;
    Camera camera = scene_first_camera(scene, aspect);
    if (film->is_turntable && camera.projection != PROJECTION_WALK) {
        camera = frame_for_turning(scene, camera, aspect);
    }
    return camera;
}

// As the window's does: after what is selected, or a scene that is to be kept in view.
static void follow(Scene *scene, const Film *film, Camera *camera, double share) {
    Status status;
    scene_inspect(scene, nullptr, &status);
    Camera goal = status.stays_in_view ? wanted_camera(scene, film) : *camera;
    if (status.has_focus && camera->projection != PROJECTION_WALK) {
        goal.target = status.focus;
    }
    camera->target = point_along(camera->target, point_sub(goal.target, camera->target), share);
    camera->distance += (goal.distance - camera->distance) * share;
}

static bool film_frames(Renderer *renderer, Scene *scene, const Film *film, Video *video,
                        Progress *progress, Error *error) {
    const int32_t count = film_frame_count(film);
    const int64_t first_tick = scene_tick_count(scene);
    Camera camera = wanted_camera(scene, film);
    bool is_good = true;
    for (int32_t i = 0; is_good && i < count; i++) {
        Frame frame = {.transparent = film->shot.is_transparent};
        const int64_t tick = first_tick + film_ticks_due(i * film->rate / film->fps, &frame.blend);
        if (!scene_advance(scene, tick - scene_tick_count(scene), progress, error)) {
            return false;
        }
        follow(scene, film, &camera, i ? 1 - exp(-1 / film->fps / FOLLOWING_SECONDS) : 1);
        frame.viewpoint = (Viewpoint){camera, scene_settings(scene)->look, film->shot.width,
                                      film->shot.height, film->shot.quality};
        frame.viewpoint.camera.yaw += film->is_turntable ? 360.0 * i / count : 0;
        frame.seconds = ((double)tick + frame.blend - 1) / TICKS_PER_SECOND;
        Stage stage = scene_draw(scene, &frame.viewpoint, progress);
        frame.stage = &stage;
        Image image = {};
        is_good = progress_check(progress, (size_t)i, (size_t)count, error) &&
                  shot_take(renderer, &frame, &image, error) && video_add(video, &image, error);
        free(image.pixels);
        stage_free(&stage);
        if (is_good && film->on_frame) {
            film->on_frame(i + 1, count);
        }
    }
    return is_good;
}

bool record_scene(Scene *scene, const Film *film, const char *path, Progress *progress,
                  Error *error) {
    Headless *headless = headless_open(error);
    Video *video = headless ? video_open(path, &film->shot, film->fps, error) : nullptr;
    const bool is_good = video && video_close(video,
                                              film_frames(headless_renderer(headless), scene, film,
                                                          video, progress, error),
                                              progress, error);
    headless_close(headless);
    return is_good;
}
