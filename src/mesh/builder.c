#include "mesh/builder.h"

#include <string.h>

void builder_free(MeshBuilder *builder) {
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        arrfree(builder->groups[facing]);
    }
}

// A whole quad read as 16-bit numbers, so that the loop vectorises. Three in each eight matter.
typedef int16_t __attribute__((may_alias)) Lane;
enum { LANES = sizeof(Quad) / sizeof(Lane), VERTEX_LANES = LANES / 4 };

static Box measure(const Mesh *mesh) {
    Lane low[LANES];
    Lane high[LANES];
    memcpy(low, mesh->quads, sizeof low);
    memcpy(high, mesh->quads, sizeof high);
    const Quad *end = mesh->quads + mesh_quad_count(mesh);
    for (const Quad *quad = mesh->quads; quad < end; quad++) {
#pragma omp simd
        for (int i = 0; i < LANES; i++) {
            const Lane lane = ((const Lane *)quad)[i];
            low[i] = (Lane)MIN(low[i], lane);
            high[i] = (Lane)MAX(high[i], lane);
        }
    }
    int16_t corners[2][3] = {{INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}};
    for (int first = 0; first < LANES; first += VERTEX_LANES) {
        for (int axis = 0; axis < 3; axis++) {
            corners[0][axis] = (int16_t)MIN(corners[0][axis], low[first + axis]);
            corners[1][axis] = (int16_t)MAX(corners[1][axis], high[first + axis]);
        }
    }
    for (const Vertex *vertex = (const Vertex *)mesh->quads;
         mesh->moves && vertex < (const Vertex *)end; vertex++) {
        for (int axis = 0; axis < 3; axis++) {
            const int earlier = vertex->position[axis] + SLIDE_STEPS * vertex->slide[axis];
            corners[0][axis] = (int16_t)MIN(corners[0][axis], earlier);
            corners[1][axis] = (int16_t)MAX(corners[1][axis], earlier);
        }
    }
    return (Box){mesh_position(mesh, corners[0]), mesh_position(mesh, corners[1])};
}

Mesh *builder_finish(MeshBuilder *builder, MeshPlace place) {
    size_t count = 0;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        count += arrlenu(builder->groups[facing]);
    }
    if (count == 0) {
        return nullptr;
    }
    Mesh *mesh = mesh_create(count);
    mesh->surface = place.surface;
    mesh->origin = place.origin;
    mesh->cell = place.cell;
    mesh->moves = place.moves;
    mesh->part = place.part;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        const size_t length = arrlenu(builder->groups[facing]);
        if (length > 0) {
            memcpy(mesh->quads + mesh->group_start[facing], builder->groups[facing],
                   length * sizeof(Quad));
        }
        mesh->group_start[facing + 1] = mesh->group_start[facing] + (uint32_t)length;
        arrclear(builder->groups[facing]);
    }
    mesh->bounds = measure(mesh);
    return mesh;
}

Mesh *builder_filter(MeshBuilder *builder, const Mesh *mesh,
                     bool (*keeps)(const void *context, const Quad *quad), const void *context) {
    for (int facing = 0; mesh && facing < FACING_COUNT; facing++) {
        for (uint32_t i = mesh->group_start[facing]; i < mesh->group_start[facing + 1]; i++) {
            if (keeps(context, &mesh->quads[i])) {
                *builder_add(builder, (Facing)facing) = mesh->quads[i];
            }
        }
    }
    return mesh ? builder_finish(builder, (MeshPlace){mesh->surface, mesh->origin, mesh->cell,
                                                      mesh->moves, mesh->part})
                : nullptr;
}

MeshMap *mesh_add_map(Mesh *mesh, MeshMap shape) {
    mesh->map = shape;
    mesh->map.texels = memory_zeroed((size_t)shape.width * (size_t)shape.height, 4);
    return &mesh->map;
}
