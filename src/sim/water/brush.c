#include "sim/water/brush.h"

#include "base/memory.h"
#include "grid/span_walk.h"
#include "sim/terrain/materials.h"

static bool is_solid(const Water *water, Cell cell) {
    return store_material(water->store, cell) >= BLOCK_FIRST_SOLID;
}

// The lowest block of the gap that holds a block, or of the next gap above.
static Cell bottom_of_gap(const Water *water, Cell cell) {
    while (is_solid(water, cell)) {
        cell.z++;
    }
    while (cell.z > 0 && !is_solid(water, cell_raised(cell, -1))) {
        cell.z--;
    }
    return cell;
}

static void pour_blocks(Water *water, Cell cell, bool pours) {
    cell = bottom_of_gap(water, cell);
    while (store_material(water->store, cell) == BLOCK_WATER) {
        cell.z++;
    }
    cell.z -= !pours;
    if (cell_within(cell, water->store->size) && !is_solid(water, cell)) {
        water_set_block(water, cell, pours ? BLOCK_WATER : BLOCK_AIR, true);
    }
}

// A ball; from the surface of water, it bites the bed.
static bool dig(Water *water, Cell cell, int32_t middle, double squared_room) {
    bool has_changed = false;
    const int32_t reach = (int32_t)sqrt(fmax(squared_room, 0));
    for (cell.z = MAX(middle - reach, 0); cell.z <= middle + reach; cell.z++) {
        has_changed |= is_solid(water, cell) && water_set_block(water, cell, BLOCK_AIR, false);
    }
    return has_changed;
}

// From the ground up to the brush's height, so that a dam reaches the bed.
static bool build(Water *water, Cell cell, uint8_t material) {
    bool has_changed = false;
    for (Cell at = bottom_of_gap(water, cell); at.z <= cell.z; at.z++) {
        has_changed |= water_set_block(water, at, material, false);
    }
    return has_changed;
}

// It replaces the block under the gap. In a dungeon, a second dab takes it away again.
static bool place_tap(Water *water, Cell cell, int32_t height, bool is_drain) {
    if (water->store) {
        cell.z = MAX(bottom_of_gap(water, cell).z - 1, 0);
        const uint8_t material = is_drain ? BLOCK_DRAIN : BLOCK_SPRING;
        return material < water->material_limit && water_set_block(water, cell, material, false);
    }
    const SpanList column = spans_at(water->spans, cell.x, cell.y);
    const int index = spans_find(column, height);
    const Tap tap = {{cell.x, cell.y, index >= 0 ? column.spans[index].floor : 0}, is_drain};
    for (ptrdiff_t i = 0; index >= 0 && i < arrlen(water->taps); i++) {
        if (cell_equal(water->taps[i].place, tap.place)) {
            arrdel(water->taps, (size_t)i);
            return false;
        }
    }
    if (index >= 0) {
        arrput(water->taps, tap);
    }
    return false;
}

// Returns whether solids changed.
static bool dab_column(Water *water, const Dab *dab, Cell cell, int32_t bed, double squared_room) {
    const int32_t height = (int32_t)(dab->point[2] * SPAN_UNIT);
    if (dab->tool == BRUSH_POUR || dab->tool == BRUSH_REMOVE) {
        if (water->flow) {
            const Cell span = {cell.x, cell.y,
                               spans_find(spans_at(water->spans, cell.x, cell.y), height)};
            water_pour(water, span,
                       dab->tool == BRUSH_POUR ? FLOW_UNIT / (water->store ? 2 : 4)
                                               : -2 * FLOW_UNIT);
        } else if (water->store) {
            pour_blocks(water, cell, dab->tool == BRUSH_POUR);
        }
        return false;
    }
    if (dab->tool == BRUSH_SPRING || dab->tool == BRUSH_DRAIN) {
        return place_tap(water, cell, height, dab->tool == BRUSH_DRAIN);
    }
    return water->store && (dab->tool == BRUSH_DIG ? dig(water, cell, bed, squared_room)
                                                   : dab->material < water->material_limit &&
                                                         build(water, cell, dab->material));
}

void brush_dab(Water *water, const Dab *dab, ColumnEdited *edited, void *context) {
    const Lattice lattice = spans_lattice(water->spans);
    if (!(fabs(dab->point[0]) + fabs(dab->point[1]) + fabs(dab->point[2]) < 1e5)) {
        return;
    }
    Cell middle = lattice_cell_at(lattice, dab->point[0], dab->point[1]);
    middle.z = water->store ? CLAMP((int32_t)floor(dab->point[2]), 0, water->store->size.z - 1) : 0;
    const int32_t bed =
        !water->store || is_solid(water, middle) ? middle.z : bottom_of_gap(water, middle).z - 1;
    const bool is_tap = dab->tool == BRUSH_SPRING || dab->tool == BRUSH_DRAIN;
    const double radius = is_tap ? 0 : fmin(dab->radius, BRUSH_MAX_RADIUS);
    const int32_t reach = (int32_t)(radius / HEX_ROW_PITCH) + 1;
    for (int32_t y = middle.y - reach; y <= middle.y + reach; y++) {
        for (int32_t x = middle.x - reach; x <= middle.x + reach; x++) {
            const double dx =
                lattice_centre_x(lattice, (Cell){x, y, 0}) - lattice_centre_x(lattice, middle);
            const double dy = (y - middle.y) * lattice_row_pitch(lattice);
            const double squared_room = radius * radius - dx * dx - dy * dy;
            if (squared_room > -1e-6 && cell_within((Cell){x, y, 0}, spans_size(water->spans)) &&
                dab_column(water, dab, (Cell){x, y, middle.z}, bed, squared_room)) {
                edited(context, x, y);
            }
        }
    }
}
