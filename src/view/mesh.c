#include "view/mesh.h"

#include <string.h>

#include "base/memory.h"

constexpr double SIN_60 = 0.8660254037844386;

const Point FACING_NORMALS[FACING_COUNT] = {
    [FACING_TOP] = {0, 0, 1},
    [FACING_BOTTOM] = {0, 0, -1},
    [FACING_PLUS_X] = {1, 0, 0},
    [FACING_MINUS_X] = {-1, 0, 0},
    [FACING_PLUS_Y] = {0, 1, 0},
    [FACING_MINUS_Y] = {0, -1, 0},
    [FACING_HEX_1] = {0.5, SIN_60, 0},
    [FACING_HEX_2] = {-0.5, SIN_60, 0},
    [FACING_HEX_4] = {-0.5, -SIN_60, 0},
    [FACING_HEX_5] = {0.5, -SIN_60, 0},
};

static uint64_t new_id(void) {
    static _Atomic uint64_t last_id;
    return ++last_id;
}

Mesh *mesh_create(size_t quad_count) {
    Mesh *mesh = NEW(Mesh);
    mesh->references = 1;
    mesh->id = new_id();
    mesh->quads = memory_resize(nullptr, quad_count * sizeof(Quad));
    return mesh;
}

Mesh *mesh_retain(Mesh *mesh) {
    mesh->references++;
    return mesh;
}

Mesh *mesh_raised(Mesh *mesh, double height) {
    if (!mesh) {
        return nullptr;
    }
    const Point lift = {0, 0, height};
    Mesh *raised = NEW(Mesh);
    *raised = (Mesh){1,
                     mesh->id,
                     mesh->surface,
                     true,
                     point_add(mesh->origin, lift),
                     mesh->cell,
                     {point_add(mesh->bounds.low, lift), point_add(mesh->bounds.high, lift)},
                     mesh->quads,
                     {},
                     mesh->map,
                     mesh_retain(mesh)};
    memcpy(raised->group_start, mesh->group_start, sizeof mesh->group_start);
    return raised;
}

Mesh *mesh_instanced(Mesh *model, const Instance *instances, size_t count) {
    Mesh *mesh = mesh_raised(model, 0);
    mesh->id = new_id();
    mesh->instances = memcpy(NEW_ARRAY(Instance, count), instances, count * sizeof *instances);
    mesh->instance_count = (uint32_t)count;
    return mesh;
}

void mesh_release(Mesh *mesh) {
    if (mesh && --mesh->references == 0) {
        free(mesh->instances);
        if (mesh->source) {
            mesh_release(mesh->source);
        } else {
            free(mesh->quads);
            free(mesh->map.texels);
        }
        free(mesh);
    }
}
