#include "mesh/figures.h"

#include <string.h>

// Holds the model however it is posed.
static Box posed_bounds(const Mesh *model, const Pose *pose) {
    const Box box = model->bounds;
    const double tall = fmax(-box.low.z, box.high.z) * pose->height;
    const double reach =
        M_SQRT2 * fmax(fmax(-box.low.x, box.high.x), fmax(-box.low.y, box.high.y)) * pose->width +
        fabsf(pose->lean) * tall;
    const Point at = {pose->position[0], pose->position[1], pose->position[2]};
    return (Box){point_add(at, (Point){-reach, -reach, box.low.z * pose->height}),
                 point_add(at, (Point){reach, reach, box.high.z * pose->height})};
}

void figures_free(Figures *figures) {
    mesh_release(figures->model);
    arrfree(figures->instances);
}

void figures_stage(Figures *figures, Stage *stage, int palette) {
    const size_t count = arrlenu(figures->instances);
    if (count == 0) {
        return;
    }
    Mesh *mesh = mesh_instanced(figures->model, figures->instances, count);
    mesh->bounds = BOX_EMPTY;
    for (const Instance *instance = mesh->instances; instance < mesh->instances + count;
         instance++) {
        mesh->bounds =
            box_union(mesh->bounds, box_union(posed_bounds(figures->model, &instance->now),
                                              posed_bounds(figures->model, &instance->before)));
    }
    stage_add(stage, mesh, palette);
    mesh_release(mesh);
    arrclear(figures->instances);
}
