// The answers of a ground of blocks to what stands on it.
#include "systems/blocks/state.h"

static Pick pick(const void *state, Point point) {
    const BlockStore *store = ((const Blocks *)state)->world.store;
    const Cell column = lattice_cell_at(store->lattice, point.x, point.y);
    return (Pick){point,
                  {column.x, column.y, (int32_t)lround(point.z)},
                  .has_floor = cell_within((Cell){column.x, column.y, 0}, store->size)};
}

static Cell span_of_column(void *state, int32_t x, int32_t y) {
    return (Cell){x, y, spans_at(((const Blocks *)state)->ground.spans, x, y).count - 1};
}

// Of the block that lies so far above a span's lowest.
static uint8_t material_at(const Blocks *blocks, Cell span, int32_t above) {
    const int32_t floor = spans_get(blocks->ground.spans, span)->floor / SPAN_UNIT;
    return store_material(blocks->world.store, (Cell){span.x, span.y, floor + above});
}

static void mark(const void *state, Cell span, MapMark *shown) {
    shown->floor = material_at(state, span, 0) == BLOCK_WATER ? MAP_WATER : MAP_FLOOR;
}

static Footing footing(const void *state, Cell span) {
    const Blocks *blocks = state;
    if (spans_get(blocks->ground.spans, span)->floor == 0) {
        return FOOTING_NONE;
    }
    return material_at(blocks, span, 0) == BLOCK_AIR ? FOOTING_FIRM : FOOTING_WET;
}

// Under the sky, and not up a tree.
static bool is_open(const void *state, Cell span) {
    const Blocks *blocks = state;
    const uint8_t under = material_at(blocks, span, -1);
    return spans_get(blocks->ground.spans, span)->ceiling == SPAN_SKY &&
           (under != BLOCK_LEAVES || under >= blocks->world.material_limit);
}

const GroundCalls BLOCKS_CALLS = {
    .pick = pick,
    .span_of_column = span_of_column,
    .mark = mark,
    .footing = footing,
    .is_open = is_open,
};
