// Hex columns. A top or a bottom is two quads; sides merge upward.
#include "grid/row_mask.h"
#include "mesh/block_faces.h"

// From the centre, clockwise from the top. Side s runs from corner s + 1 to corner s + 2.
// 43 and 85 stand for a third and two thirds of a row; they add up, so neighbours meet exactly.
static const int CORNERS[HEX_SIDES][2] = {{0, -85}, {64, -43}, {64, 43},
                                          {0, 85},  {-64, 43}, {-64, -43}};
static const Facing SIDE_FACINGS[HEX_SIDES] = {FACING_PLUS_X,  FACING_HEX_1, FACING_HEX_2,
                                               FACING_MINUS_X, FACING_HEX_4, FACING_HEX_5};

// One row of the box at every height: a wall of blocks, meshed from the bottom up.
typedef struct Slab {
    MeshBuilder *builder;
    const FaceJob *job;
    int y;
    uint64_t inner;
    uint64_t centre;                      // of block 0 at height 0
    uint64_t around[HEX_SIDES][BOX_SIDE]; // by height: the blocks with a neighbour on each side
    uint64_t cap_corners[2][HEX_SIDES];
    uint64_t side_corners[HEX_SIDES][4];
} Slab;

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

ALWAYS_INLINE uint64_t packed_offset(int corner) {
    return packed_position(CORNERS[corner % HEX_SIDES][0], CORNERS[corner % HEX_SIDES][1], 0);
}

static void prepare_corners(Slab *slab) {
    for (int i = 0; i < HEX_SIDES; i++) {
        const uint8_t outward = vertex_spread(sign_of(CORNERS[i][0]), sign_of(CORNERS[i][1]), 0);
        slab->cap_corners[0][i] = packed_corner(slab->job, FACING_BOTTOM, outward);
        slab->cap_corners[1][i] = packed_corner(slab->job, FACING_TOP, outward);
        const int *from = CORNERS[(i + 1) % HEX_SIDES];
        const int *to = CORNERS[(i + 2) % HEX_SIDES];
        for (int k = 0; k < 4; k++) {
            const int end = k == 1 || k == 2 ? 1 : -1;
            slab->side_corners[i][k] =
                packed_corner(slab->job, SIDE_FACINGS[i],
                              vertex_spread(end * sign_of(to[0] - from[0]),
                                            end * sign_of(to[1] - from[1]), k < 2 ? -1 : 1));
        }
    }
}

static void look_around(Slab *slab) {
    const int shifted = !(slab->y & 1); // box row 1 is an even row of the world
    const uint64_t *rows = slab->job->hiding->rows;
    for (int z = 0; z < slab->job->box->size.z + 2; z++) {
        const int row = box_row(slab->y, z);
        slab->around[0][z] = rows[row] >> 1;
        slab->around[1][z] = rows[row + 1] >> shifted;
        slab->around[2][z] = rows[row + 1] << !shifted;
        slab->around[3][z] = rows[row] << 1;
        slab->around[4][z] = rows[row - 1] << !shifted;
        slab->around[5][z] = rows[row - 1] >> shifted;
    }
    slab->centre = packed_position(VERTEX_STEPS / 2 * (1 + shifted),
                                   slab->y * VERTEX_STEPS + VERTEX_STEPS / 2, 0);
}

ALWAYS_INLINE uint64_t block_start(const Slab *slab, int x, int z) {
    return slab->centre + packed_position(x, 0, z) * VERTEX_STEPS +
           packed_material(slab->job->box->rows[box_row(slab->y, z)][x]);
}

ALWAYS_INLINE void emit_caps(Slab *slab, int z, uint64_t faces, bool is_top) {
    const int front = is_top ? z + 1 : z - 1;
    const uint64_t lit = slab->job->flat ? 0 : 1;
    const Facing facing = is_top ? FACING_TOP : FACING_BOTTOM;
    Quad *quad = builder_reserve(slab->builder, facing, 2 * BOX_SIDE);
    for (; faces; faces &= faces - 1, quad += 2) {
        const int x = lowest_bit(faces);
        const uint64_t start =
            block_start(slab, x, z) + packed_position(0, 0, (int)is_top * VERTEX_STEPS);
        uint64_t places[HEX_SIDES];
        for (int i = 0; i < HEX_SIDES; i++) { // corner i lies between sides i - 2 and i - 1
            const uint64_t a = slab->around[(i + 4) % HEX_SIDES][front] >> x & lit;
            const uint64_t b = slab->around[(i + 5) % HEX_SIDES][front] >> x & lit;
            places[i] = start + packed_offset(i) + packed_occlusion(a + b + (a | b));
        }
        for (int k = 0; k < 8; k++) {
            const int step = k / 4 * 3 + k % 4;
            const int i = (is_top ? step : HEX_SIDES - step) % HEX_SIDES;
            vertex_store(&quad[k / 4].corners[k % 4], places[i], slab->cap_corners[is_top][i]);
        }
    }
    builder_commit(slab->builder, facing, quad);
}

// A side is darkened along an upright edge by a block beside it, and along a level edge by a block
// above or below the gap in front of it.
ALWAYS_INLINE void emit_sides(Slab *slab, const uint64_t *drawn, uint64_t heights, int side) {
    const uint64_t *front = slab->around[side];
    const uint64_t *before = slab->around[(side + 5) % HEX_SIDES];
    const uint64_t *after = slab->around[(side + 1) % HEX_SIDES];
    const uint64_t lit = slab->job->flat ? 0 : UINT64_MAX;
    const BlockBox *box = slab->job->box;
    uint64_t taken[BOX_SIDE] = {}; // by a face that began lower down
    Quad *quad = builder_reserve(slab->builder, SIDE_FACINGS[side], BOX_ROWS);
    for (; heights; heights &= heights - 1) {
        const int z = lowest_bit(heights);
        for (uint64_t faces = drawn[z] & ~front[z] & ~taken[z]; faces; faces &= faces - 1, quad++) {
            const int x = lowest_bit(faces);
            const uint64_t bit = UINT64_C(1) << x;
            int top = z;
            while ((drawn[top + 1] & ~front[top + 1] & bit &
                    ~(lit & (front[z - 1] | front[MIN(top + 2, BOX_SIDE - 1)] |
                             (before[top + 1] ^ before[z]) | (after[top + 1] ^ after[z])))) &&
                   box->rows[box_row(slab->y, top + 1)][x] == box->rows[box_row(slab->y, z)][x]) {
                taken[++top] |= bit;
            }
            const uint64_t start = block_start(slab, x, z);
            const uint64_t from =
                start + packed_offset(side + 1) + packed_occlusion((before[z] & lit) >> x & 1);
            const uint64_t to =
                start + packed_offset(side + 2) + packed_occlusion((after[z] & lit) >> x & 1);
            const uint64_t foot = packed_occlusion(2 * ((front[z - 1] & lit) >> x & 1));
            const uint64_t head = packed_occlusion(2 * ((front[top + 1] & lit) >> x & 1)) +
                                  packed_position(0, 0, (top + 1 - z) * VERTEX_STEPS);
            const uint64_t *corners = slab->side_corners[side];
            vertex_store(&quad->corners[0], from + foot, corners[0]);
            vertex_store(&quad->corners[1], to + foot, corners[1]);
            vertex_store(&quad->corners[2], to + head, corners[2]);
            vertex_store(&quad->corners[3], from + head, corners[3]);
        }
    }
    builder_commit(slab->builder, SIDE_FACINGS[side], quad);
}

static void mesh_slab(Slab *slab) {
    const FaceJob *job = slab->job;
    uint64_t drawn[BOX_SIDE] = {};
    uint64_t heights = 0; // those with any side exposed
    for (int z = 1; z <= job->box->size.z; z++) {
        const int row = box_row(slab->y, z);
        drawn[z] = job->drawn->rows[row] & slab->inner;
        uint64_t enclosed = UINT64_MAX;
        for (int side = 0; side < HEX_SIDES; side++) {
            enclosed &= slab->around[side][z];
        }
        heights |= (uint64_t)((drawn[z] & ~enclosed) != 0) << z;
        const uint64_t tops = drawn[z] & ~job->hiding->rows[row + BOX_SIDE];
        const uint64_t bottoms = drawn[z] & ~job->hiding->rows[row - BOX_SIDE];
        if (tops) {
            emit_caps(slab, z, tops, true);
        }
        if (bottoms) {
            emit_caps(slab, z, bottoms, false);
        }
    }
#pragma GCC unroll 6
    for (int side = 0; side < HEX_SIDES; side++) {
        emit_sides(slab, drawn, heights, side);
    }
}

void mesh_hex_faces(MeshBuilder *builder, const FaceJob *job) {
    Slab slab = {.builder = builder, .job = job, .inner = row_mask_first(job->box->size.x) << 1};
    prepare_corners(&slab);
    for (slab.y = 1; slab.y <= job->box->size.y; slab.y++) {
        look_around(&slab);
        mesh_slab(&slab);
    }
}
