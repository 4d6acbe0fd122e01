#include "grid/block_spans.h"

static int block_column(const void *ground, int32_t x, int32_t y, Span *spans) {
    const BlockStore *store = ground;
    int count = 0;
    bool in_gap = false;
    for (int32_t z = 0; z <= store->size.z; z++) { // one past the top, which is air
        const bool open = store_material(store, (Cell){x, y, z}) < BLOCK_FIRST_SOLID;
        if (open && !in_gap) {
            spans[count++] = (Span){.floor = z * SPAN_UNIT, .ceiling = SPAN_SKY};
        } else if (!open && in_gap) {
            spans[count - 1].ceiling = z * SPAN_UNIT;
        }
        in_gap = open;
    }
    return count;
}

SpanMap *block_spans_create(const BlockStore *store) {
    return spans_create(store->lattice, store->size.x, store->size.y, block_column, store);
}
