#include "view/frame.h"

#include "base/memory.h"
#include "base/random.h"

void stage_init(Stage *stage) {
    *stage = (Stage){.bounds = BOX_EMPTY};
}

void stage_free(Stage *stage) {
    for (ptrdiff_t i = 0; i < arrlen(stage->pieces); i++) {
        mesh_release(stage->pieces[i].mesh);
    }
    arrfree(stage->pieces);
    arrfree(stage->palettes);
}

int stage_add_palette(Stage *stage, const Palette *palette) {
    arrput(stage->palettes, *palette);
    return (int)arrlen(stage->palettes) - 1;
}

void stage_add(Stage *stage, Mesh *mesh, int palette) {
    if (mesh) {
        const Piece piece = {mesh_retain(mesh), palette};
        arrput(stage->pieces, piece);
        stage->bounds = box_union(stage->bounds, mesh->bounds);
        stage->signature += random_scramble(mesh->id);
    }
}

int quality_passes(Quality quality) {
    static const int PASSES[] = {[QUALITY_DRAFT] = 1, [QUALITY_GOOD] = 6, [QUALITY_BEST] = 64};
    return PASSES[quality];
}

double viewpoint_cell_pixels(const Viewpoint *viewpoint, Box box) {
    const Camera *camera = &viewpoint->camera;
    const Axes axes = axes_from_angles(camera->yaw, camera->pitch);
    const Point eye = camera_eye(camera);
    double half_height =
        camera_half_height(camera, point_length(point_sub(box_nearest(box, eye), eye)));
    // The half-height at which the box would come into sight, with room for the camera to move.
    const double aspect = (double)viewpoint->width / viewpoint->height;
    const double aside =
        fmax(box_least_along(box, eye, axes.right), -box_most_along(box, eye, axes.right));
    const double above =
        fmax(box_least_along(box, eye, axes.up), -box_most_along(box, eye, axes.up));
    half_height = fmax(half_height, fmax(aside / aspect, above) / 1.5);
    return viewpoint->height / 2.0 / fmax(half_height, 1e-3);
}

bool viewpoint_equal(const Viewpoint *a, const Viewpoint *b) {
    const Camera *p = &a->camera;
    const Camera *q = &b->camera;
    const bool same_slice =
        a->look.slice == b->look.slice || (isnan(a->look.slice) && isnan(b->look.slice));
    return p->target.x == q->target.x && p->target.y == q->target.y && p->target.z == q->target.z &&
           p->yaw == q->yaw && p->pitch == q->pitch && p->distance == q->distance &&
           p->projection == q->projection && same_slice && a->look.time == b->look.time &&
           a->look.backdrop == b->look.backdrop && a->look.wireframe == b->look.wireframe &&
           a->width == b->width && a->height == b->height && a->quality == b->quality;
}
