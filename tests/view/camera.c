// Framing a scene.
#include "support/support.h"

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

RUN_TESTS(CASE(framing_fits_the_scene_snugly_at_any_aspect_ratio))
