// Copies the ground's spans into a flow's planes as water comes near, and again after edits.
#include <string.h>

#include "base/memory.h"
#include "sim/water/flow_state.h"

static bool add_layer(Flow *flow) {
    if ((int64_t)flow->size.x * flow->size.y * (arrlen(flow->layers) + 1) > FLOW_MAX_SPAN_LAYERS) {
        flow->is_past_limit = true;
        return false;
    }
    FlowLayer layer;
    int32_t **whole[] = {&layer.floor, &layer.ceiling,  &layer.volume,  &layer.earlier, &layer.head,
                         &layer.held,  &layer.crossing, &layer.stirred, &layer.open};
    float **real[] = {&layer.share, &layer.flows[0], &layer.flows[1], &layer.flows[2]};
    // The odd padding keeps the same cell of different planes out of one cache set.
    const size_t size = (size_t)flow->stride * (size_t)(flow->size.y + 2) + 80;
    int32_t *next = layer.storage =
        NEW_ARRAY(int32_t, size *(COUNT_OF(whole) + COUNT_OF(real)) + 16);
    next += -(uintptr_t)next % 64 / sizeof *next;
    for (size_t i = 0; i < COUNT_OF(whole); i++, next += size) {
        *whole[i] = next;
    }
    for (size_t i = 0; i < COUNT_OF(real); i++, next += size) {
        *real[i] = (float *)next;
    }
    arrput(flow->layers, layer);
    return true;
}

// Leaves it dry. Returns how many spans it has.
static int32_t load_column(Flow *flow, int32_t x, int32_t y) {
    const SpanList column = spans_at(flow->spans, x, y);
    while (arrlen(flow->layers) < column.count && add_layer(flow)) {
    }
    const int32_t count = MIN(column.count, (int32_t)arrlen(flow->layers));
    FlowTile *tile = flow_tile_at(flow, x, y);
    tile->layer_count = MAX(tile->layer_count, count);
    const int32_t i = flow_index(flow, x, y);
    for (int32_t k = 0; k < tile->layer_count; k++) {
        const FlowLayer *layer = &flow->layers[k];
        layer->floor[i] = layer->head[i] = k < count ? flow_height(column.spans[k].floor) : 0;
        layer->ceiling[i] = k < count ? flow_height(column.spans[k].ceiling) : 0;
        layer->volume[i] = layer->earlier[i] = layer->held[i] = layer->open[i] = 0;
        layer->share[i] = 1;
    }
    return count;
}

static Cell tile_end(const Flow *flow, Cell first) {
    return cell_min((Cell){first.x + FLOW_TILE, first.y + FLOW_TILE, 1}, flow->size);
}

static void load_tile(Flow *flow, Cell first) {
    const Cell end = tile_end(flow, first);
    for (int32_t y = first.y; y < end.y; y++) {
        for (int32_t x = first.x; x < end.x; x++) {
            load_column(flow, x, y);
        }
    }
    flow_tile_at(flow, first.x, first.y)->is_loaded = true;
}

// Keeps the flow of a link that was there before.
static float earlier_flow(const CrossLink *links, ptrdiff_t *cursor, const CrossLink *link) {
    while (*cursor < arrlen(links) && links[*cursor].from < link->from) {
        ++*cursor;
    }
    for (ptrdiff_t i = *cursor; i < arrlen(links) && links[i].from == link->from; i++) {
        if (links[i].to == link->to && links[i].from_layer == link->from_layer &&
            links[i].to_layer == link->to_layer) {
            return links[i].flow;
        }
    }
    return 0;
}

typedef struct Linking {
    FlowTile *tile;
    CrossLink *old;
    ptrdiff_t cursor;
    SpanLink *found;
} Linking;

static void link_span(Flow *flow, Linking *linking, Cell span) {
    const FlowLayer *layer = &flow->layers[span.z];
    const int32_t i = flow_index(flow, span.x, span.y);
    arrclear(linking->found);
    spans_links(flow->spans, span, &linking->found);
    layer->open[i] = 0;
    bool is_roofed = layer->ceiling[i] != FLOW_SKY;
    for (const SpanLink *found = linking->found; found < arrend(linking->found); found++) {
        const int way = found->side - flow_way_side(flow->lattice, 0);
        CrossLink link = {i,
                          flow_index(flow, found->to.x, found->to.y),
                          (int16_t)span.z,
                          (int16_t)found->to.z,
                          found->side,
                          0};
        if (found->passage != PASSAGE_OPEN || found->to.z >= arrlen(flow->layers)) {
            continue;
        }
        if (found->to.z != span.z) {
            link.flow = earlier_flow(linking->old, &linking->cursor, &link);
            arrput(linking->tile->links, link);
        } else if (way >= 0 && way < flow_way_count(flow->lattice)) {
            layer->open[i] |= 1 << way;
            is_roofed |= layer->ceiling[link.to] != FLOW_SKY;
        }
    }
    linking->tile->roofed |= (uint64_t)is_roofed << MIN(span.z, 63);
}

void flow_prepare_tile(Flow *flow, int32_t index) {
    FlowTile *tile = &flow->tiles[index];
    if (tile->is_linked) {
        return;
    }
    const Cell first = flow_tile_origin(flow, index);
    for (int i = 0; i < 9; i++) {
        const Cell other = {first.x + (i % 3 - 1) * FLOW_TILE, first.y + (i / 3 - 1) * FLOW_TILE,
                            0};
        if (cell_within(other, flow->size) && !flow_tile_at(flow, other.x, other.y)->is_loaded) {
            load_tile(flow, other);
        }
    }
    Linking linking = {tile, tile->links, 0, nullptr};
    tile->links = nullptr;
    tile->roofed = 0;
    const Cell end = tile_end(flow, first);
    for (int32_t y = first.y; y < end.y; y++) {
        for (int32_t x = first.x; x < end.x; x++) {
            for (int32_t k = 0; k < MIN(spans_at(flow->spans, x, y).count, tile->layer_count);
                 k++) {
                link_span(flow, &linking, (Cell){x, y, k});
            }
        }
    }
    arrfree(linking.old);
    arrfree(linking.found);
    tile->is_linked = true;
}

// Stops every flow into and out of a column, and has the links around it found again.
static void cut_links(Flow *flow, Cell cell) {
    const int32_t own = flow_index(flow, cell.x, cell.y);
    for (int side = -1; side < lattice_sides(flow->lattice); side++) {
        const Cell other = side < 0 ? cell : lattice_neighbour(flow->lattice, cell, side);
        if (!cell_within((Cell){other.x, other.y, 0}, flow->size)) {
            continue;
        }
        FlowTile *tile = flow_tile_at(flow, other.x, other.y);
        tile->is_linked = false;
        for (CrossLink *link = tile->links; link < arrend(tile->links); link++) {
            if (link->from == own || link->to == own) {
                link->flow = 0;
            }
        }
        for (int way = 0; way < flow_way_count(flow->lattice); way++) {
            const bool meets = side < 0 || flow_way_side(flow->lattice, way) ==
                                               lattice_opposite(flow->lattice, side);
            for (int32_t k = 0; meets && k < tile->layer_count; k++) {
                flow->layers[k].flows[way][flow_index(flow, other.x, other.y)] = 0;
            }
        }
    }
}

typedef struct Parcel {
    int32_t bottom, top; // where it stood; under pressure, it holds more than fits there
    int32_t volume;
} Parcel;

// A span of the column, or of those beside it, that lies at the water's height; else the next
// above.
static Cell refuge_for(Flow *flow, Cell column, Parcel parcel) {
    const int32_t height = parcel.top / (FLOW_UNIT / SPAN_UNIT);
    for (int side = -1; side < lattice_sides(flow->lattice); side++) {
        Cell other = side < 0 ? column : lattice_neighbour(flow->lattice, column, side);
        const SpanList spans = spans_at(flow->spans, other.x, other.y);
        other.z = spans_find(spans, height - 1);
        if (other.z >= 0 && spans.spans[other.z].floor <= height) {
            return other;
        }
    }
    const SpanList spans = spans_at(flow->spans, column.x, column.y);
    return (Cell){column.x, column.y,
                  spans_find(spans, height) < 0 ? spans.count - 1 : spans_find(spans, height)};
}

static void put_back(Flow *flow, Cell column, int32_t count, Parcel parcel) {
    const int32_t i = flow_index(flow, column.x, column.y);
    for (int32_t k = 0; k < count; k++) {
        const int32_t overlap = MIN(parcel.top, flow->layers[k].ceiling[i]) -
                                MAX(parcel.bottom, flow->layers[k].floor[i]);
        parcel.volume -= overlap > 0 ? flow_pour(flow, (Cell){column.x, column.y, k}, overlap) : 0;
    }
    if (parcel.volume > 0) {
        flow_pour(flow, refuge_for(flow, column, parcel), parcel.volume);
    }
}

static void reload_column(Flow *flow, Cell column) {
    const int32_t i = flow_index(flow, column.x, column.y);
    Parcel *parcels = nullptr;
    for (int32_t k = 0; k < flow_tile_at(flow, column.x, column.y)->layer_count; k++) {
        const FlowLayer *layer = &flow->layers[k];
        const Parcel parcel = {layer->floor[i],
                               MIN(layer->floor[i] + layer->volume[i], layer->ceiling[i]),
                               layer->volume[i]};
        flow->volume -= parcel.volume;
        arrput(parcels, parcel);
    }
    const int32_t count = load_column(flow, column.x, column.y);
    for (ptrdiff_t k = 0; k < arrlen(parcels); k++) {
        put_back(flow, column, count, parcels[k]);
    }
    arrfree(parcels);
}

void flow_follow_edit(Flow *flow, int32_t x, int32_t y) {
    if (flow_tile_at(flow, x, y)->is_loaded) {
        cut_links(flow, (Cell){x, y, 0});
        reload_column(flow, (Cell){x, y, 0});
    }
    // Water in a tile beside this one may be free to come in now.
    flow_stir(flow, x, y);
}
