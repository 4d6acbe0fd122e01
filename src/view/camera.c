#include "view/camera.h"

#include <stdio.h>
#include <strings.h>

static const char *const PROJECTIONS[] = {"perspective", "orthographic", "walk", nullptr};

static const Param PARAMS[] = {
    {"camera.yaw", PARAM_NUMBER, offsetof(CameraSettings, yaw), "30",
     "Degrees around the scene; 0 looks up the map", -360, 360, .effect = PARAM_VIEW},
    {"camera.pitch", PARAM_NUMBER, offsetof(CameraSettings, pitch), "35",
     "Degrees above the horizon", -CAMERA_MAX_PITCH, CAMERA_MAX_PITCH, .effect = PARAM_VIEW},
    {"camera.projection", PARAM_CHOICE, offsetof(CameraSettings, projection), "perspective",
     "Whether far things look smaller, or the view on foot", .choices = PROJECTIONS,
     .effect = PARAM_VIEW},
    {"camera.zoom", PARAM_NUMBER, offsetof(CameraSettings, zoom), "1",
     "1 fits the whole scene; 2 is twice as close", 0.01, 1e9, .effect = PARAM_VIEW},
    {"camera.target", PARAM_NUMBER, offsetof(CameraSettings, target), "auto",
     "The point X,Y,Z to look at", -4e9, 4e9, .count = 3, .effect = PARAM_VIEW},
    {"camera.distance", PARAM_NUMBER, offsetof(CameraSettings, distance), "auto",
     "How far from that point to stand, before the zoom; auto fits the scene", 0, 1e12,
     .effect = PARAM_VIEW},
};
const ParamTable CAMERA_PARAMS = PARAM_TABLE(PARAMS);

bool camera_settings_choose_view(CameraSettings *settings, const char *view, Error *error) {
    static const struct {
        const char *name;
        double yaw, pitch;
        Projection projection;
    } PRESETS[] = {
        {"iso", 45, 35.264389683, PROJECTION_ORTHOGRAPHIC},
        {"top", 0, 90, PROJECTION_ORTHOGRAPHIC},
        {"front", 0, 0, PROJECTION_PERSPECTIVE},
    };
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        if (strcasecmp(view, PRESETS[i].name) == 0) {
            settings->yaw = PRESETS[i].yaw;
            settings->pitch = PRESETS[i].pitch;
            settings->projection = (int32_t)PRESETS[i].projection;
            return true;
        }
    }
    static const Param ANGLES = {
        .type = PARAM_NUMBER, .initial = "", .min = -360, .max = 360, .count = 2};
    double angles[2];
    if (!param_parse(&ANGLES, angles, view, error) || fabs(angles[1]) > CAMERA_MAX_PITCH) {
        return FAIL(error,
                    "'%s' is not iso, top, front or YAW,PITCH in degrees (-360 to 360, -90 to 90)",
                    view);
    }
    settings->yaw = angles[0];
    settings->pitch = angles[1];
    return true;
}

Axes axes_from_angles(double yaw, double pitch) {
    const double yaw_sin = sin(yaw * M_PI / 180);
    const double yaw_cos = cos(yaw * M_PI / 180);
    const double pitch_sin = sin(pitch * M_PI / 180);
    const double pitch_cos = cos(pitch * M_PI / 180);
    return (Axes){.right = {yaw_cos, -yaw_sin, 0},
                  .up = {-yaw_sin * pitch_sin, -yaw_cos * pitch_sin, pitch_cos},
                  .back = {yaw_sin * pitch_cos, yaw_cos * pitch_cos, pitch_sin}};
}

Point camera_eye(const Camera *camera) {
    return point_along(camera->target, axes_from_angles(camera->yaw, camera->pitch).back,
                       camera->distance);
}

typedef struct Fit {
    double offset;   // how far to move along the axis to centre the boxes
    double distance; // from which they then just fit
} Fit;

// Pushes the two sides of the view that face along `axis` in until each touches a box.
static Fit fit_along(const Camera *camera, const Box *boxes, size_t count, Point axis,
                     double slope) {
    const Point back = axes_from_angles(camera->yaw, camera->pitch).back;
    const double lean = camera->projection == PROJECTION_PERSPECTIVE ? slope : 0;
    double most = -INFINITY;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        most = fmax(most, box_most_along(boxes[i], camera->target, point_along(axis, back, lean)));
        least =
            fmin(least, box_least_along(boxes[i], camera->target, point_along(axis, back, -lean)));
    }
    return (Fit){(most + least) / 2, (most - least) / 2 / slope};
}

constexpr double FRAMING_SLOPE = CAMERA_TAN_HALF_FOV * 0.91;

double camera_distance_to_hold(const Camera *camera, const Box *boxes, size_t count,
                               double aspect) {
    const Axes axes = axes_from_angles(camera->yaw, camera->pitch);
    const Fit across = fit_along(camera, boxes, count, axes.right, FRAMING_SLOPE * aspect);
    const Fit upward = fit_along(camera, boxes, count, axes.up, FRAMING_SLOPE);
    return fmax(across.distance + fabs(across.offset) / FRAMING_SLOPE / aspect,
                upward.distance + fabs(upward.offset) / FRAMING_SLOPE);
}

void camera_frame(Camera *camera, const Box *boxes, size_t count, double aspect) {
    assert(count > 0);
    const Axes axes = axes_from_angles(camera->yaw, camera->pitch);
    Box whole = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        whole = box_union(whole, boxes[i]);
    }
    camera->target = box_centre(whole);
    const Fit across = fit_along(camera, boxes, count, axes.right, FRAMING_SLOPE * aspect);
    const Fit upward = fit_along(camera, boxes, count, axes.up, FRAMING_SLOPE);
    camera->target = point_along(camera->target, axes.right, across.offset);
    camera->target = point_along(camera->target, axes.up, upward.offset);
    camera->distance = fmax(fmax(across.distance, upward.distance), 1);
}

Camera camera_from_settings(const CameraSettings *settings, const Box *boxes, size_t count,
                            double aspect) {
    Camera camera = {.yaw = settings->yaw,
                     .pitch = settings->pitch,
                     .projection = (Projection)settings->projection};
    camera_frame(&camera, boxes, count, aspect);
    camera.distance = fmax(
        (isnan(settings->distance) ? camera.distance : settings->distance) / settings->zoom, 1);
    if (!isnan(settings->target[0])) {
        camera.target = (Point){settings->target[0], settings->target[1], settings->target[2]};
    }
    return camera;
}

// To four places, which is far below a pixel and keeps a command short.
static double rounded(double value) {
    return round(value * 1e4) / 1e4 + 0.0;
}

CameraSettings camera_to_settings(const Camera *camera) {
    const Point target = box_nearest((Box){{-4e9, -4e9, -4e9}, {4e9, 4e9, 4e9}}, camera->target);
    return (CameraSettings){rounded(remainder(camera->yaw, 360)),
                            rounded(camera->pitch),
                            (int32_t)camera->projection,
                            1,
                            {rounded(target.x), rounded(target.y), rounded(target.z)},
                            rounded(fmin(camera->distance, 1e12))};
}

double camera_half_height(const Camera *camera, double depth) {
    switch (camera->projection) {
    case PROJECTION_PERSPECTIVE:
        return CAMERA_TAN_HALF_FOV * depth;
    case PROJECTION_WALK:
        return CAMERA_WALK_TAN_HALF_FOV * depth;
    default:
        return CAMERA_TAN_HALF_FOV * camera->distance;
    }
}

Point camera_project(const Camera *camera, Point point) {
    const Axes axes = axes_from_angles(camera->yaw, camera->pitch);
    const Point offset = point_sub(point, camera_eye(camera));
    const double depth = -point_dot(offset, axes.back);
    const double half_height = camera_half_height(camera, fmax(depth, 1e-3));
    return (Point){point_dot(offset, axes.right) / half_height,
                   point_dot(offset, axes.up) / half_height, depth};
}

Point camera_unproject(const Camera *camera, double x, double y, double depth) {
    const Axes axes = axes_from_angles(camera->yaw, camera->pitch);
    const double half_height = camera_half_height(camera, depth);
    const Point ahead = point_along(camera->target, axes.back, camera->distance - depth);
    return point_along(point_along(ahead, axes.right, x * half_height), axes.up, y * half_height);
}
