#include "view/frame.h"

#include <xxhash.h>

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
    arrfree(stage->lights);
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

void stage_add_all(Stage *stage, const Stage *from, int palette) {
    for (ptrdiff_t i = 0; i < arrlen(from->pieces); i++) {
        stage_add(stage, from->pieces[i].mesh, palette);
    }
}

const char *const QUALITY_NAMES[] = {"draft", "good", "best", nullptr};

int quality_passes(Quality quality) {
    static const int PASSES[] = {[QUALITY_DRAFT] = 1, [QUALITY_GOOD] = 6, [QUALITY_BEST] = 64};
    return PASSES[quality];
}

Sightline viewpoint_sightline(const Viewpoint *viewpoint) {
    const Camera *camera = &viewpoint->camera;
    return (Sightline){viewpoint, axes_from_angles(camera->yaw, camera->pitch), camera_eye(camera)};
}

double viewpoint_cell_pixels(const Viewpoint *viewpoint, Box box) {
    const Sightline sightline = viewpoint_sightline(viewpoint);
    return sightline_cell_pixels(&sightline, box);
}

double sightline_cell_pixels(const Sightline *sightline, Box box) {
    const Viewpoint *viewpoint = sightline->viewpoint;
    const Camera *camera = &viewpoint->camera;
    if (viewpoint->purpose == PURPOSE_MODEL) {
        return 1e6;
    }
    const Axes axes = sightline->axes;
    const Point eye = sightline->eye;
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

uint64_t viewpoint_stamp(const Viewpoint *viewpoint) {
    const Camera *camera = &viewpoint->camera;
    const Look *look = &viewpoint->look;
    const double facts[] = {
        camera->target.x,   camera->target.y,   camera->target.z,
        camera->yaw,        camera->pitch,      camera->distance,
        camera->projection, look->time,         isnan(look->slice) ? -1 : look->slice,
        look->backdrop,     look->wireframe,    viewpoint->width,
        viewpoint->height,  viewpoint->quality, viewpoint->purpose};
    return XXH3_64bits(facts, sizeof facts);
}
