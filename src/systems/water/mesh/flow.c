#include "systems/water/mesh/flow.h"

#include "grid/span_walk.h"
#include "mesh/shapes.h"

#include "systems/water/mesh/basin.h"

enum { FINE = 4096 }; // heights are summed as integers, in any order alike

constexpr float THINNEST = 0.02F; // how far a film is drawn above the floor

// Over coarsened ground of the same height. It is the same at each level, or a gap would show in a
// lake where two meet.
constexpr double COARSE_CLEARANCE = 0.1;

// What a vertex says of the water there.
typedef struct Spot {
    Point at;
    float earlier, head, depth;
    float slope[2], velocity[2], foam;
} Spot;

void flow_palette_init(Palette *palette, bool is_overlay, bool is_shallow) {
    Material water = material_water();
    water.grain *= is_shallow ? 2.5F : 1; // so that a flood up to the knee already looks like one
    for (int i = 0; i < PALETTE_SIZE; i++) {
        palette->materials[i] =
            is_overlay ? material_overlay((float)i / (PALETTE_SIZE - 1)) : water;
    }
}

// The pools whose surfaces meet at a corner, each with its own number for that corner.
static int pools_at_corner(const Basin *basin, const Pool *pool, int corner, const Pool *found[4],
                           int corners[4]) {
    const int most = basin->lattice == LATTICE_HEX ? 3 : 4;
    int count = 1;
    found[0] = pool;
    corners[0] = corner;
    for (int is_back = 0; is_back < 2; is_back++) {
        const Pool *at = pool;
        for (int own = corner; count < most; count++) {
            const int side = (own + is_back * (basin->sides - 1)) % basin->sides;
            at = at->joined[side];
            if (!at) {
                break;
            }
            own = (lattice_opposite(basin->lattice, side) + !is_back) % basin->sides;
            found[count] = at;
            corners[count] = own;
        }
    }
    return count;
}

static Point corner_place(const Basin *basin, const Pool *pool, int corner) {
    Point at = {lattice_centre_x(basin->lattice, pool->cell) + basin->corners[corner][0],
                lattice_centre_y(basin->lattice, pool->cell) + basin->corners[corner][1], 0};
    const Cell nearest = {(int32_t)lround(at.x), (int32_t)lround(at.y), pool->span->floor};
    return point_add(at, ground_bend(basin->view->ground, nearest));
}

static Spot corner_spot(const Basin *basin, const Pool *pool, int corner) {
    const Pool *found[4];
    int corners[4];
    const int count = pools_at_corner(basin, pool, corner, found, corners);
    int32_t sums[2] = {0, 0};
    for (int i = 0; i < count; i++) {
        sums[0] += (int32_t)(found[i]->surface * FINE);
        sums[1] += (int32_t)(found[i]->earlier * FINE);
    }
    const float share = 1 / (float)count;
    const float height = (float)sums[0] * share / FINE;
    Spot spot = {corner_place(basin, pool, corner), (float)sums[1] * share / FINE, .head = 0};
    spot.at.z = height;
    for (int i = 0; i < count; i++) {
        spot.head += share * (found[i]->floor + found[i]->pressure);
        spot.depth += share * (found[i]->surface - found[i]->floor);
        spot.foam += share * found[i]->foam;
        for (int axis = 0; axis < 2; axis++) {
            spot.velocity[axis] += share * found[i]->velocity[axis];
            spot.slope[axis] -=
                4 * share * (found[i]->surface - height) * (float)basin->corners[corners[i]][axis];
        }
    }
    return spot;
}

static double lift_of(const FlowView *view, const Span *span) {
    return ground_lift(view->ground, span->floor);
}

static uint8_t overlay_material(const FlowView *view, const Spot *spot, bool is_top, float floor) {
    const double most = overlay_most_depth(view->ground->has_rooms);
    // Seen from above, the pressure is that on the floor.
    const double value = view->overlay == OVERLAY_SPEED
                             ? hypotf(spot->velocity[0], spot->velocity[1]) / OVERLAY_MOST_SPEED
                         : view->overlay == OVERLAY_PRESSURE
                             ? (spot->head - (is_top ? floor : spot->at.z)) / most
                         : view->overlay == OVERLAY_DEPTH ? spot->depth / most
                                                          : 0;
    return (uint8_t)(CLAMP(value, 0, 1) * (PALETTE_SIZE - 1));
}

static int8_t as_byte(double value) {
    return (int8_t)CLAMP(value, -127, 127);
}

typedef enum Part { PART_TOP, PART_FACE, PART_FALL } Part;

// Here a vertex's slide holds the current in x and y, its occlusion the foam, and its shade whether
// it falls.
static void add_quad(const Basin *basin, const Pool *pool, Part part, const Spot *const spots[4]) {
    const FlowView *view = basin->view;
    const double lift = lift_of(view, pool->span);
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = (Point){spots[i]->at.x - basin->origin.x,
                             spots[i]->at.y / basin->scale.y - basin->origin.y,
                             (fmin(spots[i]->at.z, view->cut) + lift) / basin->scale.z};
    }
    Quad *quad = shape_face((Brush){basin->builder, .is_ungrouped = true}, corners);
    for (int i = 0; quad && i < 4; i++) {
        const Spot *spot = spots[i];
        Vertex *vertex = &quad->corners[i];
        const Point along = point_sub(spots[1]->at, spots[0]->at);
        const Point normal = part == PART_TOP ? (Point){-spot->slope[0], -spot->slope[1], 1}
                                              : (Point){along.y, -along.x, 0};
        const double to_byte = 127 / fmax(point_length(normal), 1e-6);
        const double rise = spot->at.z < view->cut ? spot->earlier - spot->at.z : 0;
        *vertex = (Vertex){
            {vertex->position[0], vertex->position[1], vertex->position[2]},
            overlay_material(view, spot, part == PART_TOP, pool->floor),
            (uint8_t)(part == PART_FACE ? 0 : 255 * spot->foam),
            {as_byte(normal.x * to_byte), as_byte(normal.y * to_byte), as_byte(normal.z * to_byte)},
            part == PART_FALL ? 255 : 0,
            {as_byte(16 * spot->velocity[0]), as_byte(16 * spot->velocity[1]),
             as_byte(rise / basin->scale.z * VERTEX_STEPS / SLIDE_STEPS)},
            vertex->spread};
    }
}

// The same place at another height, pushed out from the cell's middle, and at rest.
static Spot moved(const Basin *basin, Spot spot, int corner, double height, double out) {
    spot.at = (Point){spot.at.x + out * basin->corners[corner][0],
                      spot.at.y + out * basin->corners[corner][1], height};
    spot.earlier = (float)height;
    return spot;
}

// From the two corners of a side, no higher than `top`, down to `bottom`; a fall goes in an arc.
static void add_side(const Basin *basin, const Pool *pool, const Spot *spots, int side, double top,
                     double bottom, Part part) {
    const int ends[2] = {side, (side + 1) % basin->sides};
    // Colours, not values, are blended across a quad, so a scale that runs down a face needs
    // several.
    const int bands = part == PART_FALL ? 3
                      : basin->view->overlay == OVERLAY_PRESSURE
                          ? (int)CLAMP(2 * (pool->surface - bottom), 1, 24)
                          : 1;
    const double reach =
        part == PART_FALL
            ? fmin(0.2 + 0.5 * sqrt(pool->outflows[side] * (pool->surface - bottom)), 1.3)
            : 0;
    const float strength =
        CLAMP(2.0F * pool->outflows[side] - 0.3F, 0.0F, 1.0F); // a trickle is not white
    Spot rows[2][2];
    for (int band = 0; band <= bands; band++) {
        const double share = (double)band / bands;
        for (int i = 0; i < 2; i++) {
            const Spot *spot = &spots[ends[i]];
            const double start = fmax(fmin(spot->at.z, top), bottom);
            rows[band % 2][i] =
                band == 0 && start == spot->at.z
                    ? *spot
                    : moved(basin, *spot, ends[i],
                            start + (bottom - start) * share * (part == PART_FALL ? share : 1),
                            reach * share);
            rows[band % 2][i].foam =
                part == PART_FALL ? strength * fmaxf(spot->foam, (float)(0.3 + 0.35 * share)) : 0;
        }
        if (band > 0) {
            add_quad(basin, pool, part,
                     (const Spot *[]){&rows[band % 2][0], &rows[band % 2][1], &rows[!(band % 2)][1],
                                      &rows[!(band % 2)][0]});
        }
    }
}

// Whether the water can be seen from this side though it cannot leave by it.
static bool is_on_show(const Basin *basin, const Pool *pool, int side) {
    const BlockView *blocks = &basin->view->blocks;
    if (!blocks->store) {
        return (pool->span->doors | pool->span->walls) >> side & 1 &&
               pool->surface - pool->floor > 0.2F;
    }
    Cell next = lattice_neighbour(basin->lattice, pool->cell, side);
    for (next.z = (int32_t)pool->floor; (float)next.z < pool->surface; next.z++) {
        const uint8_t material = store_material(blocks->store, next);
        if (!cell_within((Cell){next.x, next.y, 0}, blocks->store->size) ||
            (material >= blocks->looks->first_glass && material <= blocks->looks->last_glass)) {
            return true;
        }
    }
    return false;
}

static void add_sides(const Basin *basin, const Pool *pool, const Spot *spots, int side) {
    const bool is_shown = is_on_show(basin, pool, side);
    if (is_shown) {
        add_side(basin, pool, spots, side, INFINITY, pool->floor, PART_FACE);
    }
    Pool *end;
    for (const Pool *other = pools_beside(basin, pool, side, &end); other < end; other++) {
        if (other == pool->joined[side] || !pool_is_open_to(basin, pool, side, other) ||
            other->surface >= MIN(pool->surface, other->ceiling)) {
            continue;
        }
        if (pool->outflows[side] > 0.05F) {
            add_side(basin, pool, spots, side, other->ceiling, other->surface - 0.05, PART_FALL);
        } else if (!is_shown && pool->surface - pool->floor > 0.1F) {
            add_side(basin, pool, spots, side, other->ceiling, MAX(other->surface, pool->floor),
                     PART_FACE);
        }
    }
}

static void add_pool(const Basin *basin, const Pool *pool) {
    bool is_reached = pool->is_wet;
    for (int side = 0; side < basin->sides; side++) {
        is_reached |= pool->joined[side] != nullptr;
    }
    if (!is_reached || pool->floor >= basin->view->cut || isnan(lift_of(basin->view, pool->span))) {
        return;
    }
    Spot spots[MAX_SIDES];
    bool is_covered = pool->is_wet;
    for (int i = 0; i < basin->sides; i++) {
        spots[i] = corner_spot(basin, pool, i);
        is_covered |= spots[i].at.z > pool->floor + THINNEST;
        spots[i].at.z = fmax(spots[i].at.z, pool->floor + THINNEST);
        spots[i].earlier = fmaxf(spots[i].earlier, pool->floor + THINNEST);
    }
    for (int i = 1; is_covered && i + 2 < basin->sides; i += 2) {
        add_quad(basin, pool, PART_TOP,
                 (const Spot *[]){&spots[0], &spots[i], &spots[i + 1], &spots[i + 2]});
    }
    for (int side = 0; is_covered && side < basin->sides; side++) {
        add_sides(basin, pool, spots, side);
    }
}

static void add_modelled(Basin *basin) {
    for (int side = 0; side < basin->sides; side++) {
        const double *normal = basin->normals[side];
        const double half = basin->lattice == LATTICE_HEX ? HEX_ROW_PITCH / 3 : 0.5;
        basin->corners[side][0] = normal[0] / 2 + half * normal[1];
        basin->corners[side][1] = normal[1] / 2 - half * normal[0];
    }
    if (basin_survey(basin)) {
        for (const Pool *pool = basin->pools; pool < arrend(basin->pools); pool++) {
            if (cell_within(
                    (Cell){pool->cell.x - basin->origin.x, pool->cell.y - basin->origin.y, 0},
                    (Cell){TILE_SIDE, TILE_SIDE, 1})) {
                add_pool(basin, pool);
            }
        }
    }
    arrfree(basin->pools);
}

// From afar, one cell stands for a square of them, as a level box of water.
static void add_coarse(const Basin *basin, Cell cell, int32_t step) {
    const FlowView *view = basin->view;
    const Cell size = spans_size(view->spans);
    const SpanList column = spans_at(view->spans, cell.x, cell.y);
    for (cell.z = 0; cell.z < column.count; cell.z++) {
        const Pool pool = pool_in(basin, cell, &column.spans[cell.z]);
        const double lift = lift_of(view, pool.span);
        if (pool.surface - pool.floor < 0.05F || pool.floor >= view->cut || isnan(lift) ||
            !basin_shows(basin, cell, pool.span)) {
            continue;
        }
        const Spot spot = {{0, 0, pool.surface},
                           .head = pool.floor + pool.pressure,
                           pool.surface - pool.floor,
                           .velocity = {pool.velocity[0], pool.velocity[1]}};
        const unsigned skip = SKIP_BOTTOM | (cell.x > 0 ? SKIP_MINUS_X : 0U) |
                              (cell.y > 0 ? SKIP_MINUS_Y : 0U) |
                              (cell.x + step < size.x ? SKIP_PLUS_X : 0U) |
                              (cell.y + step < size.y ? SKIP_PLUS_Y : 0U);
        const Point low = {(double)(cell.x - basin->origin.x) / step,
                           (double)(cell.y - basin->origin.y) / step,
                           (pool.floor + lift) / basin->scale.z};
        shape_box(
            (Brush){basin->builder, overlay_material(view, &spot, true, pool.floor), .skip = skip,
                    .is_unshaded = true},
            low,
            (Point){low.x + 1, low.y + 1,
                    (fmin(pool.surface, view->cut) + lift + COARSE_CLEARANCE) / basin->scale.z});
    }
}

Mesh *mesh_flow_tile(MeshBuilder *builder, const FlowView *view, Tile tile) {
    const Lattice lattice = spans_lattice(view->spans);
    const int32_t step = 1 << tile.level;
    Basin basin = {
        view,
        builder,
        lattice,
        lattice_sides(lattice),
        tile_origin(tile),
        {step, step * lattice_row_pitch(lattice), exp2(ceil(log2(fmax(view->top, 32) / 240)))},
        .pools = nullptr};
    for (int side = 0; side < basin.sides; side++) {
        lattice_side_normal(lattice, side, basin.normals[side]);
    }
    if (tile.level == 0) {
        add_modelled(&basin);
    }
    for (int32_t y = 0; tile.level > 0 && y < TILE_SIDE; y++) {
        for (int32_t x = 0; x < TILE_SIDE; x++) {
            add_coarse(&basin, (Cell){basin.origin.x + x * step, basin.origin.y + y * step, 0},
                       step);
        }
    }
    return builder_finish(
        builder, (MeshPlace){SURFACE_FLOW,
                             {basin.origin.x, basin.origin.y * lattice_row_pitch(lattice), 0},
                             basin.scale,
                             false});
}
