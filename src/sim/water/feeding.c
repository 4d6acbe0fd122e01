#include "sim/water/feeding.h"

#include "base/memory.h"
#include "base/random.h"
#include "sim/terrain/materials.h"

enum {
    TICKS_A_MINUTE = 1800,
    DUNGEON_SPRING_DEPTH = FLOW_UNIT * 9 / 8, // so that water stays below the walls' tops
};

static void add_tap_block(Water *water, Cell cell) {
    const uint8_t material = store_get(water->store, cell).material;
    if ((material == BLOCK_SPRING || material == BLOCK_DRAIN) && material < water->material_limit) {
        const Tap tap = {{cell.x, cell.y, (cell.z + 1) * SPAN_UNIT}, material == BLOCK_DRAIN};
        arrput(water->taps, tap);
    }
}

// The order of taps decides which gets the last drop, so it must not depend on their history.
static int by_place(const void *a, const void *b) {
    const Cell p = ((const Tap *)a)->place;
    const Cell q = ((const Tap *)b)->place;
    return p.y != q.y ? p.y - q.y : p.x != q.x ? p.x - q.x : p.z - q.z;
}

static void sort_taps(Water *water) {
    arrsort(water->taps, by_place);
}

void feeding_find_taps(Water *water) {
    arrclear(water->taps);
    for (size_t chunk = 0; water->flow && chunk < store_chunk_count(water->store); chunk++) {
        const BlockCensus found =
            store_chunk_census(water->store, chunk, BLOCK_SPRING, BLOCK_DRAIN);
        for (int32_t z = found.low.z; found.count > 0 && z <= found.high.z; z++) {
            for (int32_t y = found.low.y; y <= found.high.y; y++) {
                for (int32_t x = found.low.x; x <= found.high.x; x++) {
                    add_tap_block(water, (Cell){x, y, z});
                }
            }
        }
    }
    sort_taps(water);
}

void feeding_follow_edit(Water *water, int32_t x, int32_t y) {
    for (ptrdiff_t i = arrlen(water->taps) - 1; i >= 0; i--) {
        if (water->taps[i].place.x == x && water->taps[i].place.y == y) {
            arrdel(water->taps, (size_t)i);
        }
    }
    const ptrdiff_t others = arrlen(water->taps);
    for (int32_t z = 0; z < water->store->size.z; z++) {
        add_tap_block(water, (Cell){x, y, z});
    }
    if (arrlen(water->taps) > others) {
        sort_taps(water);
    }
}

// The span at a tap's height or, for a spring that is built over, one beside its block.
static Cell outlet_of(const Water *water, Tap tap) {
    const Lattice lattice = spans_lattice(water->spans);
    for (int side = -1; side < (tap.is_drain || !water->store ? 0 : lattice_sides(lattice));
         side++) {
        Cell span = side < 0 ? tap.place
                             : cell_raised(lattice_neighbour(lattice, tap.place, side), -SPAN_UNIT);
        const int32_t height = span.z;
        const SpanList column = spans_at(water->spans, span.x, span.y);
        span.z = spans_find(column, height);
        if (span.z >= 0 && (column.spans[span.z].floor <= height || !water->store)) {
            return span;
        }
    }
    return (Cell){0, 0, -1};
}

static void run_tap(Water *water, Tap tap) {
    const Cell span = outlet_of(water, tap);
    if (span.z < 0) {
        return;
    }
    const int64_t volume = flow_volume_at(water->flow, span);
    const int64_t deepest = water->store ? FLOW_SKY : DUNGEON_SPRING_DEPTH;
    water_pour(water, span,
               tap.is_drain ? -CLAMP(volume - FLOW_FILM, 0, FLOW_UNIT)
                            : CLAMP(deepest - volume, 0,
                                    (int64_t)(water->settings->spring_rate * FLOW_UNIT)));
}

// Over a side as over a weir; and where there is no ground, all at once.
static void spill_column(Water *water, int32_t x, int32_t y) {
    const Cell size = spans_size(water->spans);
    const bool is_on_rim = x == 0 || y == 0 || x + 1 == size.x || y + 1 == size.y;
    const SpanList column = spans_at(water->spans, x, y);
    for (int k = 0; k < (is_on_rim ? column.count : 1); k++) {
        const int32_t volume = flow_volume_at(water->flow, (Cell){x, y, k});
        const double depth = (double)(volume - FLOW_FILM) / FLOW_UNIT;
        if (volume > 0 && column.spans[k].floor == 0) {
            water_pour(water, (Cell){x, y, k}, -volume);
        } else if (is_on_rim && depth > 0) {
            water_pour(water, (Cell){x, y, k},
                       -(int64_t)(1.7 * depth * sqrt(depth) / TICKS_PER_SECOND * FLOW_UNIT) - 1);
        }
    }
}

void feeding_tick(Water *water) {
    for (ptrdiff_t i = 0; i < arrlen(water->taps); i++) {
        run_tap(water, water->taps[i]);
    }
    const int64_t rain = (int64_t)(water->settings->rain * FLOW_UNIT / TICKS_A_MINUTE);
    const bool is_open = water->store && water->settings->edges == EDGES_OPEN;
    const Cell size = spans_size(water->spans);
    for (int32_t y = 0; (rain > 0 || is_open) && y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x++) {
            if (rain == 0 && !flow_tile_is_moving(water->flow, x / FLOW_TILE, y / FLOW_TILE)) {
                x += FLOW_TILE - 1;
                continue;
            }
            const Cell top = {x, y, spans_at(water->spans, x, y).count - 1};
            water_pour(
                water, top,
                water->store || flow_volume_at(water->flow, top) < DUNGEON_SPRING_DEPTH ? rain : 0);
            if (is_open) {
                spill_column(water, x, y);
            }
        }
    }
}

void feeding_rain_blocks(Water *water, int64_t tick) {
    const Cell size = water->store->size;
    const double due = water->settings->rain * size.x * size.y / TICKS_A_MINUTE;
    Random random = random_branch(random_branch((Random){water->seed}, UINT64_MAX), (uint64_t)tick);
    for (int64_t drops = (int64_t)due + random_chance(&random, (float)(due - floor(due)));
         drops > 0; drops--) {
        Cell cell = {random_below(&random, size.x), 0, size.z - 1};
        cell.y = random_below(&random, size.y);
        if (store_get(water->store, cell).material == BLOCK_AIR) {
            water_set_block(water, cell, BLOCK_WATER, false);
        }
    }
}
