#include "viewer/orbit.h"

constexpr double GLIDE_SECONDS = 0.06; // to close all but 1/e of the gap
constexpr double NEAREST = 1.5;
constexpr int FARTHEST_IN_FRAMINGS = 64;

void orbit_place(Orbit *orbit, Camera camera) {
    *orbit = (Orbit){camera, camera, FARTHEST_IN_FRAMINGS * fmax(camera.distance, 256)};
}

void orbit_turn(Orbit *orbit, double yaw, double pitch) {
    orbit->goal.yaw += yaw;
    orbit->goal.pitch = CLAMP(orbit->goal.pitch + pitch, -CAMERA_MAX_PITCH, CAMERA_MAX_PITCH);
}

void orbit_face(Orbit *orbit, double yaw, double pitch) {
    orbit_turn(orbit, remainder(yaw - orbit->goal.yaw, 360), pitch - orbit->goal.pitch);
}

void orbit_pan(Orbit *orbit, double right, double up) {
    orbit->is_fitted = false;
    orbit->goal.target = camera_unproject(&orbit->goal, -right, -up, orbit->goal.distance);
}

void orbit_zoom(Orbit *orbit, double factor, Point fixed) {
    Camera *goal = &orbit->goal;
    orbit->is_fitted = false;
    // The target first slides along the line of sight to the depth of that point, which changes
    // nothing that is seen, and makes later turns go round what was zoomed in on.
    const Point back = axes_from_angles(goal->yaw, goal->pitch).back;
    const double nearer = point_dot(point_sub(fixed, goal->target), back);
    const bool is_perspective = goal->projection == PROJECTION_PERSPECTIVE;
    if (!is_perspective || goal->distance - nearer >= NEAREST) {
        goal->target = point_along(goal->target, back, nearer);
        goal->distance -= is_perspective ? nearer : 0;
    }
    const double distance = CLAMP(goal->distance * factor, NEAREST, orbit->farthest);
    goal->target = point_along(fixed, point_sub(goal->target, fixed), distance / goal->distance);
    goal->distance = distance;
}

void orbit_frame(Orbit *orbit, const Box *boxes, size_t count, FramingRoom room) {
    camera_frame(&orbit->goal, boxes, count, room.aspect);
    orbit->is_fitted = true;
    orbit->goal.distance /= room.height_share;
    orbit->farthest = fmax(orbit->farthest, FARTHEST_IN_FRAMINGS * orbit->goal.distance);
}

void orbit_set_projection(Orbit *orbit, Projection projection) {
    orbit->camera.projection = orbit->goal.projection = projection;
}

bool orbit_glide(Orbit *orbit, double seconds) {
    Camera *camera = &orbit->camera;
    const Camera *goal = &orbit->goal;
    const double share = 1 - exp(-seconds / GLIDE_SECONDS);
    const Point gap = point_sub(goal->target, camera->target);
    const double turn = fabs(goal->yaw - camera->yaw) + fabs(goal->pitch - camera->pitch);
    const double travel =
        (point_length(gap) + fabs(goal->distance - camera->distance)) / fmax(goal->distance, 8);
    if (turn < 0.02 && travel < 2e-4) { // well under a pixel
        *camera = *goal;
        return false;
    }
    camera->target = point_along(camera->target, gap, share);
    camera->yaw += (goal->yaw - camera->yaw) * share;
    camera->pitch += (goal->pitch - camera->pitch) * share;
    camera->distance += (goal->distance - camera->distance) * share;
    return true;
}
