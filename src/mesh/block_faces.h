// The two block meshers, for cubes and for hex columns. Both find exposed faces and their corner
// occlusion a row at a time with bit operations, and merge the faces that look alike.
#pragma once

#include <string.h>

#include "grid/lattice.h"
#include "mesh/builder.h"

enum {
    BOX_SIDE = 64,
    BOX_MAX_INNER = BOX_SIDE - 2,
    BOX_ROWS = BOX_SIDE * BOX_SIDE,
};

// The blocks to mesh, from (1, 1, 1) to `size`, inside a border one block thick. Positions in the
// mesh count from the border's corner. On hexagons, row 1 is an even row of the world.
typedef struct BlockBox {
    Cell size;
    uint8_t rows[BOX_ROWS + 1][BOX_SIDE]; // one spare, since rows are also read from their x + 1
} BlockBox;

static inline int box_row(int y, int z) {
    return z * BOX_SIDE + y;
}

// A bit for each block of a box.
typedef struct BoxMask {
    uint64_t rows[BOX_ROWS];
} BoxMask;

// Marks the blocks whose material is from `first` to `last`.
void box_mask_select(BoxMask *mask, const BlockBox *box, uint8_t first, uint8_t last);

typedef struct FaceJob {
    const BlockBox *box;
    const BoxMask *drawn;  // the blocks that get faces
    const BoxMask *hiding; // those that hide a face and darken its corners; includes `drawn`
    bool flat;             // no occlusion, so more faces merge
    int8_t slide[3];
} FaceJob;

void mesh_cube_faces(MeshBuilder *builder, const FaceJob *job);
void mesh_hex_faces(MeshBuilder *builder, const FaceJob *job);

// The meshers put a vertex together as two 64-bit halves, which takes two stores, not twelve.
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(Vertex) == 16, "vertex halves");

static inline uint64_t packed_position(int x, int y, int z) {
    return (uint64_t)((int64_t)x + (int64_t)y * (INT64_C(1) << 16) +
                      (int64_t)z * (INT64_C(1) << 32));
}

static inline uint64_t packed_material(uint8_t material) {
    return (uint64_t)material << 48;
}

// `level` is from 0 to 3.
static inline uint64_t packed_occlusion(uint64_t level) {
    return level * (UINT64_C(85) << 56);
}

// The second half: all that is the same for one corner of every face of a direction.
uint64_t packed_corner(const FaceJob *job, Facing facing, uint8_t spread);

static inline void vertex_store(Vertex *vertex, uint64_t place, uint64_t corner) {
    memcpy(vertex, &place, sizeof place);
    memcpy((char *)vertex + sizeof place, &corner, sizeof corner);
}
