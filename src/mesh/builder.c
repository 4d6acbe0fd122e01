#include "mesh/builder.h"

#include <string.h>

void builder_free(MeshBuilder *builder) {
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        arrfree(builder->groups[facing]);
    }
}

// A whole vertex as eight numbers, of which the first three matter, so that the loops vectorise.
typedef struct Extent {
    int16_t low[8], high[8];
} Extent;

static void extend(Extent *restrict extent, const Vertex *restrict vertex) {
    int16_t lanes[8];
    memcpy(lanes, vertex, sizeof lanes);
    for (int i = 0; i < 8; i++) {
        extent->low[i] = (int16_t)MIN(extent->low[i], lanes[i]);
        extent->high[i] = (int16_t)MAX(extent->high[i], lanes[i]);
    }
}

static Box measure(const Mesh *mesh) {
    Extent extent = {{INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}};
    const Vertex *vertices = (const Vertex *)mesh->quads;
    const size_t count = 4 * (size_t)mesh_quad_count(mesh);
    for (size_t i = 0; i < count; i++) {
        extend(&extent, &vertices[i]);
    }
    for (size_t i = 0; mesh->moves && i < count; i++) {
        Vertex earlier = vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            earlier.position[axis] =
                (int16_t)(earlier.position[axis] + SLIDE_STEPS * earlier.slide[axis]);
        }
        extend(&extent, &earlier);
    }
    return (Box){mesh_position(mesh, extent.low), mesh_position(mesh, extent.high)};
}

Mesh *builder_finish(MeshBuilder *builder, MeshPlace place) {
    size_t count = 0;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        count += arrlenu(builder->groups[facing]);
    }
    if (count == 0) {
        return NULL;
    }
    Mesh *mesh = mesh_create(count);
    mesh->surface = place.surface;
    mesh->origin = place.origin;
    mesh->cell = place.cell;
    mesh->moves = place.moves;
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

MeshMap *mesh_add_map(Mesh *mesh, MeshMap shape) {
    mesh->map = shape;
    mesh->map.texels = memory_zeroed((size_t)shape.width * (size_t)shape.height, 4);
    return &mesh->map;
}
