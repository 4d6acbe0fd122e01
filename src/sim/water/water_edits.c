// Changes to the water and its ground from outside, none of which loses any.
#include "base/memory.h"
#include "sim/water/feeding.h"

enum { MOST_BLOCKS_SEARCHED = 2048 };

void water_pour(Water *water, Cell span, int64_t volume) {
    if (span.z >= 0 && volume > 0) {
        const Span *room = spans_get(water->spans, span);
        // The little that may be pressed into a full span lets a spring push through a pipe.
        const int64_t top = room->ceiling == SPAN_SKY && water->store
                                ? (int64_t)water->store->size.z * SPAN_UNIT
                                : (int64_t)room->ceiling + SPAN_UNIT / 64;
        const int64_t most = (top - room->floor) * (FLOW_UNIT / SPAN_UNIT);
        volume = CLAMP(most - flow_volume_at(water->flow, span), 0, volume);
    }
    water_book(water, flow_pour(water->flow, span, volume));
}

static void put_block(Water *water, Cell cell, uint8_t material) {
    water->block_count +=
        (material == BLOCK_WATER) - (store_get(water->store, cell).material == BLOCK_WATER);
    store_set(water->store, cell, (Block){material, 0});
    logic_host_wake(water->host, cell);
}

// From the end, as a search most often meets what it queued last.
static bool is_queued(const Cell *queue, int count, Cell cell) {
    while (count > 0 && !cell_equal(queue[count - 1], cell)) {
        count--;
    }
    return count > 0;
}

// Air that the water at `start` could reach: straight up if it can, else nearby through water, else
// over the roof. Its z is -1 if there is none.
static Cell find_air(const BlockStore *store, Cell start) {
    Cell top = start;
    while (top.z < store->size.z && store_material(store, top) == BLOCK_WATER) {
        top.z++;
    }
    Cell queue[MOST_BLOCKS_SEARCHED] = {start};
    int count = 1;
    for (int done = 0;
         done < count && (top.z == store->size.z || store_material(store, top) != BLOCK_AIR);
         done++) {
        for (int side = -1; side < lattice_sides(store->lattice); side++) {
            const Cell next = side < 0 ? cell_raised(queue[done], 1)
                                       : lattice_neighbour(store->lattice, queue[done], side);
            const bool is_new = cell_within(next, store->size) &&
                                store_material(store, next) < BLOCK_FIRST_SOLID &&
                                !is_queued(queue, count, next);
            if (is_new && store_material(store, next) == BLOCK_AIR) {
                return next;
            }
            if (is_new && count < MOST_BLOCKS_SEARCHED) {
                queue[count++] = next;
            }
        }
    }
    while (count == MOST_BLOCKS_SEARCHED && top.z < store->size.z &&
           store_material(store, top) != BLOCK_AIR) {
        top.z++;
    }
    return top.z < store->size.z && store_material(store, top) == BLOCK_AIR ? top
                                                                            : (Cell){0, 0, -1};
}

// Whether the spans that flowing water could reach from one have no room for a block more.
static bool is_sealed_and_full(const Water *water, Cell start) {
    Cell queue[MOST_BLOCKS_SEARCHED] = {start};
    SpanLink *links = nullptr;
    int64_t room = 0;
    int count = 1;
    for (int done = 0; done < count && count < MOST_BLOCKS_SEARCHED && room < FLOW_UNIT; done++) {
        const Span *span = spans_get(water->spans, queue[done]);
        room += flow_height(span->ceiling) - flow_height(span->floor) -
                flow_volume_at(water->flow, queue[done]);
        arrclear(links);
        spans_links(water->spans, queue[done], &links);
        for (ptrdiff_t k = 0; k < arrlen(links) && count < MOST_BLOCKS_SEARCHED; k++) {
            if (!is_queued(queue, count, links[k].to)) {
                queue[count++] = links[k].to;
            }
        }
    }
    arrfree(links);
    return room < FLOW_UNIT && count < MOST_BLOCKS_SEARCHED;
}

bool water_set_block(Water *water, Cell cell, uint8_t material, bool removes_water) {
    const uint8_t old = store_get(water->store, cell).material;
    const int64_t before = water->block_count;
    if (water->flow && material >= BLOCK_FIRST_SOLID && old == BLOCK_AIR &&
        flow_is_in_block(water->flow, cell) &&
        is_sealed_and_full(water, water_span_holding(water, cell))) {
        return false;
    }
    water->store->revision++;
    if (old == BLOCK_WATER && material != BLOCK_WATER && !removes_water) {
        const Cell air = find_air(water->store, cell);
        if (air.z < 0) {
            return false;
        }
        put_block(water, air, BLOCK_WATER);
    }
    put_block(water, cell, material);
    water_book(water, (water->block_count - before) * FLOW_UNIT);
    return true;
}

void water_follow_edit(Water *water, int32_t x, int32_t y) {
    if (!water->flow) {
        return;
    }
    const int64_t before = flow_volume(water->flow);
    flow_follow_edit(water->flow, x, y);
    water_book(water, flow_volume(water->flow) - before); // only past the limits of the model
    if (water->store) {
        feeding_follow_edit(water, x, y);
    }
}
