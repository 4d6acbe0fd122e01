// Collects quads by the way they face and turns them into a mesh. A builder keeps its storage
// from one mesh to the next, and belongs to one thread.
#pragma once

#include "base/memory.h"
#include "view/mesh.h"

enum { SHAPE_MAX_SIDES = 12 };

typedef struct ConvexSolid {
    Point bottom[SHAPE_MAX_SIDES], top[SHAPE_MAX_SIDES];
    int sides;
    Box bounds;
} ConvexSolid;

typedef struct MeshBuilder {
    Quad *groups[FACING_COUNT]; // stb_ds arrays
    ConvexSolid *solids;        // of the brushes that note theirs
} MeshBuilder;

void builder_free(MeshBuilder *builder);

static inline Quad *builder_add(MeshBuilder *builder, Facing facing) {
    return arraddnptr(builder->groups[facing], 1);
}

// For the hot loops: room for up to `most` quads, and then the end of those that were written.
static inline Quad *builder_reserve(MeshBuilder *builder, Facing facing, size_t most) {
    return arraddnptr(builder->groups[facing], most);
}

static inline void builder_commit(MeshBuilder *builder, Facing facing, const Quad *end) {
    stbds_header(builder->groups[facing])->length = (size_t)(end - builder->groups[facing]);
}

typedef struct MeshPlace {
    Surface surface;
    Point origin;
    Point cell;
    bool moves;
    const char *part;
} MeshPlace;

constexpr Point UNIT_CELL = {1, 1, 1};

// Empties the builder. Null if it held nothing.
Mesh *builder_finish(MeshBuilder *builder, MeshPlace place);

// A new mesh of some of another's quads, without its map. Null gives null.
Mesh *builder_filter(MeshBuilder *builder, const Mesh *mesh,
                     bool (*keeps)(const void *context, const Quad *quad), const void *context);

// Gives a mesh a blank map.
MeshMap *mesh_add_map(Mesh *mesh, MeshMap shape);

// A linear colour as a map stores it.
static inline void texel_set_colour(uint8_t texel[4], const float colour[3]) {
    for (int i = 0; i < 3; i++) {
        texel[i] = (uint8_t)(sqrtf(MIN(colour[i], 1.0F)) * 255 + 0.5F);
    }
}

static inline uint8_t vertex_spread(int x, int y, int z) {
    return (uint8_t)((x + 1) | (y + 1) << 2 | (z + 1) << 4);
}
