#include "render/lens.h"

Lens lens_for(const Frame *frame, const double jitter[2]) {
    const Camera *camera = &frame->viewpoint.camera;
    Lens lens = {*camera,
                 axes_from_angles(camera->yaw, camera->pitch),
                 camera_eye(camera),
                 camera->projection == PROJECTION_ORTHOGRAPHIC,
                 0,
                 1,
                 frame->viewpoint.width,
                 frame->viewpoint.height,
                 {frame->shift + jitter[0], jitter[1]},
                 frame_region(frame)};
    if (!box_is_empty(frame->stage->bounds)) {
        lens.near = -box_most_along(frame->stage->bounds, lens.eye, lens.axes.back) - 1;
        lens.far = -box_least_along(frame->stage->bounds, lens.eye, lens.axes.back) + 1;
    }
    if (frame->stage->is_indoors) {
        lens.far = CAMERA_WALK_RANGE_INDOORS;
    }
    if (!lens.is_parallel) {
        lens.near = fmax(lens.near, fmax(camera->distance / 16, 0.05));
    }
    lens.far = fmax(lens.far, lens.near + 1);
    return lens;
}

void matrix_from_axes(mat4 matrix, Axes axes, Point offset) {
    const Point rows[] = {axes.right, axes.up, axes.back};
    const double offsets[] = {offset.x, offset.y, offset.z};
    glm_mat4_identity(matrix);
    for (int row = 0; row < 3; row++) {
        matrix[0][row] = (float)rows[row].x;
        matrix[1][row] = (float)rows[row].y;
        matrix[2][row] = (float)rows[row].z;
        matrix[3][row] = (float)offsets[row];
    }
}

// The region's left, right, bottom and top, at a depth.
static void window_at(const Lens *lens, double depth, double sides[4]) {
    const double pixel = 2 * camera_half_height(&lens->camera, depth) / lens->height;
    sides[0] = pixel * (lens->region.left - lens->width / 2 - lens->shift[0]);
    sides[1] = sides[0] + pixel * lens->region.width;
    sides[3] = pixel * (lens->height / 2 - lens->region.top - lens->shift[1]);
    sides[2] = sides[3] - pixel * lens->region.height;
}

void lens_matrix(const Lens *lens, mat4 matrix) {
    double sides[4];
    window_at(lens, lens->near, sides);
    mat4 projection;
    (lens->is_parallel ? glm_ortho : glm_frustum)((float)sides[0], (float)sides[1], (float)sides[2],
                                                  (float)sides[3], (float)lens->near,
                                                  (float)lens->far, projection);
    mat4 view;
    matrix_from_axes(view, lens->axes, (Point){0, 0, -lens->camera.distance});
    glm_mat4_mul(projection, view, matrix);
}

bool lens_sees(const Lens *lens, Box box) {
    double sides[4];
    window_at(lens, 1, sides);
    for (int i = 0; i < 4; i++) {
        const double sign = i % 2 ? 1 : -1;
        const Point axis = point_scale(i < 2 ? lens->axes.right : lens->axes.up, sign);
        const Point outward =
            lens->is_parallel ? axis : point_along(axis, lens->axes.back, sign * sides[i]);
        if (box_least_along(box, lens->eye, outward) > (lens->is_parallel ? sign * sides[i] : 0)) {
            return false;
        }
    }
    return -box_most_along(box, lens->eye, lens->axes.back) < lens->far;
}

Point lens_unproject(const Lens *lens, double x, double y, double depth) {
    const double distance =
        lens->is_parallel ? lens->near + depth * (lens->far - lens->near)
                          : lens->near * lens->far / (lens->far - depth * (lens->far - lens->near));
    return camera_unproject(&lens->camera, (2 * (x - lens->shift[0]) - lens->width) / lens->height,
                            1 - 2 * (y + lens->shift[1]) / lens->height, distance);
}
