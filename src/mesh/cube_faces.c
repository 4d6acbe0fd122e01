// Greedy meshing of cubes. A face's plane has two axes, u and v. Occlusion belongs to the grid's
// vertices, so two neighbouring faces can merge exactly when their material is the same and the
// occlusion does not change across either of them in that direction.
#include "grid/row_mask.h"
#include "mesh/block_faces.h"

// A step to a neighbouring block: so many rows, and so many bits along the row.
typedef struct Step {
    int rows, bits;
} Step;

typedef struct Direction {
    Facing facing;
    Step normal, u, v;
    bool reversed; // u × v points into the block
} Direction;

// Occlusion from 0 to 3 for each block of a row.
typedef struct Level {
    uint64_t ones, twos;
} Level;

typedef struct FaceRow {
    uint64_t faces;
    uint64_t even_u, even_v; // faces whose occlusion does not change along that axis
    Level corners[4];        // by u, then v
} FaceRow;

ALWAYS_INLINE uint64_t mask_at(const BoxMask *mask, int row, int rows, int bits) {
    const uint64_t found = mask->rows[row + rows];
    return bits >= 0 ? found >> bits : found << -bits;
}

ALWAYS_INLINE Level corner_level(uint64_t side, uint64_t other_side, uint64_t diagonal) {
    const uint64_t both = side & other_side; // which shuts the corner off, whatever the diagonal
    return (Level){both | (side ^ other_side ^ diagonal), both | (diagonal & (side | other_side))};
}

ALWAYS_INLINE uint64_t differ(Level a, Level b) {
    return (a.ones ^ b.ones) | (a.twos ^ b.twos);
}

ALWAYS_INLINE void shade_row(FaceRow *out, const FaceJob *job, int row, Direction d) {
    for (int corner = 0; corner < 4; corner++) {
        const int du = corner & 1 ? 1 : -1;
        const int dv = corner & 2 ? 1 : -1;
        const int front = row + d.normal.rows;
        const int bits = d.normal.bits + du * d.u.bits;
        out->corners[corner] =
            job->flat
                ? (Level){}
                : corner_level(mask_at(job->hiding, front, du * d.u.rows, bits),
                               mask_at(job->hiding, front, dv * d.v.rows, d.normal.bits),
                               mask_at(job->hiding, front, du * d.u.rows + dv * d.v.rows, bits));
    }
    const Level *at = out->corners;
    out->even_u = out->faces & ~(differ(at[0], at[1]) | differ(at[2], at[3]));
    out->even_v = out->faces & ~(differ(at[0], at[2]) | differ(at[1], at[3]));
}

// What is left to do in each row, and which faces can merge with the next along each axis.
typedef struct Plan {
    uint64_t faces[BOX_ROWS];
    uint64_t joins_u[BOX_ROWS], joins_v[BOX_ROWS];
    uint64_t even_u[BOX_ROWS], even_v[BOX_ROWS];
    int16_t exposed[BOX_ROWS]; // the rows with a face in any direction
    int exposed_count;
    int16_t busy[BOX_ROWS];     // those with a face in this one
    Level corners[BOX_ROWS][4]; // by place in `busy`
    int busy_count;
} Plan;

// Most rows are all air or all buried. This finds the others once, for all six directions.
static void find_exposed_rows(Plan *plan, const FaceJob *job) {
    const Cell size = job->box->size;
    const uint64_t inner = row_mask_first(size.x) << 1;
    const uint64_t *hiding = job->hiding->rows;
    int count = 0;
    for (int z = 1; z <= size.z; z++) {
        for (int row = box_row(1, z); row <= box_row(size.y, z); row++) {
            const uint64_t buried = hiding[row] << 1 & hiding[row] >> 1 & hiding[row - 1] &
                                    hiding[row + 1] & hiding[row - BOX_SIDE] &
                                    hiding[row + BOX_SIDE];
            plan->exposed[count] = (int16_t)row;
            count += (job->drawn->rows[row] & inner & ~buried) != 0;
        }
    }
    plan->exposed_count = count;
    memset(plan->faces, 0,
           (size_t)box_row(0, size.z + 2) * sizeof(uint64_t)); // emitting clears it again
}

ALWAYS_INLINE void find_faces(Plan *plan, const FaceJob *job, Direction d) {
    const uint64_t inner = row_mask_first(job->box->size.x) << 1;
    int count = 0;
    for (int i = 0; i < plan->exposed_count; i++) {
        const int row = plan->exposed[i];
        const uint64_t faces = job->drawn->rows[row] & inner &
                               ~mask_at(job->hiding, row, d.normal.rows, d.normal.bits);
        plan->faces[row] = faces;
        plan->busy[count] = (int16_t)row;
        count += faces != 0;
    }
    plan->busy_count = count;
}

ALWAYS_INLINE uint64_t joins(const Plan *plan, const uint64_t *even, const BlockBox *box, int row,
                             Step step) {
    // A row without faces has a stale `even`, which its empty `faces` masks out.
    const int next = row + step.rows;
    const uint64_t candidates = even[row] & (plan->faces[next] ? even[next] : 0) >> step.bits;
    const uint8_t *blocks = (const uint8_t *)box->rows;
    return !candidates
               ? 0
               : candidates & row_mask_equal(blocks + (ptrdiff_t)row * BOX_SIDE,
                                             blocks + (ptrdiff_t)next * BOX_SIDE + step.bits,
                                             BOX_SIDE);
}

// Backwards, so that the rows ahead are ready when a row asks whether it joins them.
ALWAYS_INLINE void plan_merges(Plan *plan, const FaceJob *job, Direction d) {
    for (int i = plan->busy_count - 1; i >= 0; i--) {
        const int row = plan->busy[i];
        FaceRow shaded = {.faces = plan->faces[row]};
        shade_row(&shaded, job, row, d);
        memcpy(plan->corners[i], shaded.corners, sizeof shaded.corners);
        plan->even_u[row] = shaded.even_u;
        plan->even_v[row] = shaded.even_v;
        plan->joins_u[row] = joins(plan, plan->even_u, job->box, row, d.u);
        plan->joins_v[row] = joins(plan, plan->even_v, job->box, row, d.v);
    }
}

typedef struct Size {
    int u, v;
} Size;

// Takes the largest rectangle that starts at a face, where u runs along the row.
ALWAYS_INLINE Size take_along_row(Plan *plan, int row, int x, Direction d) {
    const uint64_t goes_on = plan->joins_u[row] & plan->faces[row] >> 1;
    Size size = {lowest_bit(~(goes_on >> x)) + 1, 1};
    const uint64_t run = row_mask_first(size.u) << x;
    plan->faces[row] &= ~run;
    for (; (plan->joins_v[row] & plan->faces[row + d.v.rows] & run) == run; size.v++) {
        row += d.v.rows;
        plan->faces[row] &= ~run;
    }
    return size;
}

// The same where the faces look along the row, so that u and v both cross rows.
ALWAYS_INLINE Size take_across_rows(Plan *plan, int row, int x, Direction d) {
    const uint64_t bit = UINT64_C(1) << x;
    Size size = {1, 1};
    uint64_t can_rise = plan->joins_v[row] & plan->faces[row + d.v.rows];
    plan->faces[row] &= ~bit;
    for (int at = row; plan->joins_u[at] & plan->faces[at + 1] & bit; size.u++) {
        at++;
        can_rise &= plan->joins_v[at] & plan->faces[at + d.v.rows];
        plan->faces[at] &= ~bit;
    }
    for (; can_rise & bit; size.v++) {
        row += d.v.rows;
        for (int at = row; at < row + size.u; at++) {
            can_rise &= plan->joins_v[at] & plan->faces[at + d.v.rows];
            plan->faces[at] &= ~bit;
        }
    }
    return size;
}

ALWAYS_INLINE uint64_t packed_step(Step step) {
    return packed_position(step.bits, step.rows % BOX_SIDE, step.rows / BOX_SIDE) * VERTEX_STEPS;
}

ALWAYS_INLINE uint8_t corner_spread(Direction d, int corner) {
    const int du = corner & 1 ? 1 : -1;
    const int dv = corner & 2 ? 1 : -1;
    return vertex_spread(du * d.u.bits, du * d.u.rows + dv * (d.v.rows % BOX_SIDE),
                         dv * (d.v.rows / BOX_SIDE));
}

ALWAYS_INLINE void emit_quads(MeshBuilder *builder, Plan *plan, const FaceJob *job, Direction d) {
    const int order[4] = {0, d.reversed ? 2 : 1, 3, d.reversed ? 1 : 2};
    uint64_t templates[4];
    for (int corner = 0; corner < 4; corner++) {
        templates[corner] = packed_corner(job, d.facing, corner_spread(d, corner));
    }
    const uint64_t lift = d.normal.rows + d.normal.bits > 0 ? packed_step(d.normal) : 0;
    for (int i = 0; i < plan->busy_count; i++) {
        const int row = plan->busy[i];
        const uint64_t row_start = packed_step((Step){row, 0}) + lift;
        Quad *quad = builder_reserve(builder, d.facing, BOX_SIDE);
        for (; plan->faces[row]; quad++) {
            const int x = lowest_bit(plan->faces[row]);
            const Size size =
                d.u.bits ? take_along_row(plan, row, x, d) : take_across_rows(plan, row, x, d);
            const uint64_t start =
                row_start + (uint64_t)x * VERTEX_STEPS + packed_material(job->box->rows[row][x]);
            uint64_t levels[4];
            for (int corner = 0; corner < 4; corner++) {
                const Level level = plan->corners[i][corner];
                levels[corner] = (level.ones >> x & 1) + 2 * (level.twos >> x & 1);
            }
            // Split along the lighter diagonal, or a dark corner would streak across the face.
            const int turn = levels[0] + levels[3] > levels[1] + levels[2];
            for (int k = 0; k < 4; k++) {
                const int corner = order[k];
                vertex_store(&quad->corners[(k + turn) & 3],
                             start + (corner & 1 ? (uint64_t)size.u * packed_step(d.u) : 0) +
                                 (corner & 2 ? (uint64_t)size.v * packed_step(d.v) : 0) +
                                 packed_occlusion(levels[corner]),
                             templates[corner]);
            }
        }
        builder_commit(builder, d.facing, quad);
    }
}

// Inlined once for each direction, so that every step is a constant.
ALWAYS_INLINE void mesh_direction(MeshBuilder *builder, Plan *plan, const FaceJob *job,
                                  Direction d) {
    find_faces(plan, job, d);
    plan_merges(plan, job, d);
    emit_quads(builder, plan, job, d);
}

void mesh_cube_faces(MeshBuilder *builder, const FaceJob *job) {
    static const Step X = {0, 1};
    static const Step Y = {1, 0};
    static const Step Z = {BOX_SIDE, 0};
    Plan plan;
    find_exposed_rows(&plan, job);
    mesh_direction(builder, &plan, job, (Direction){FACING_TOP, Z, X, Y, false});
    mesh_direction(builder, &plan, job, (Direction){FACING_BOTTOM, {-BOX_SIDE, 0}, X, Y, true});
    mesh_direction(builder, &plan, job, (Direction){FACING_PLUS_Y, Y, X, Z, true});
    mesh_direction(builder, &plan, job, (Direction){FACING_MINUS_Y, {-1, 0}, X, Z, false});
    mesh_direction(builder, &plan, job, (Direction){FACING_PLUS_X, X, Y, Z, false});
    mesh_direction(builder, &plan, job, (Direction){FACING_MINUS_X, {0, -1}, Y, Z, true});
}
