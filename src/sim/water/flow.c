#include "sim/water/flow_state.h"

#include <string.h>

#include "base/memory.h"

enum {
    SELF = 1 << 4,
    MOST_STEPS = 6,          // deeper water than these allow for is only slowed
    STEPS_WHEN_FULL = 3,     // a full span is stiff, and would otherwise pass too little
    BORDER = MOST_STEPS + 2, // message travels a cell a sub-step, so it crosses no more in a tick
    LONGEST_RUN = 8,
    FEWEST_TILES_TO_SHARE = 16,
};

Flow *flow_create(SpanMap *spans) {
    Flow *flow = NEW(Flow);
    flow->spans = spans;
    flow->lattice = spans_lattice(spans);
    flow->size = spans_size(spans);
    flow->tile_counts = (Cell){(flow->size.x + FLOW_TILE - 1) / FLOW_TILE,
                               (flow->size.y + FLOW_TILE - 1) / FLOW_TILE, 1};
    flow->stride = (flow->size.x + 47) & ~15;
    flow->tiles = NEW_ARRAY(FlowTile, (size_t)(flow->tile_counts.x * flow->tile_counts.y));
    return flow;
}

void flow_destroy(Flow *flow) {
    if (!flow) {
        return;
    }
    for (int32_t i = 0; i < flow->tile_counts.x * flow->tile_counts.y; i++) {
        arrfree(flow->tiles[i].links);
    }
    for (ptrdiff_t i = 0; i < arrlen(flow->layers); i++) {
        free(flow->layers[i].storage);
    }
    arrfree(flow->layers);
    arrfree(flow->stirring);
    arrfree(flow->stepped);
    free(flow->tiles);
    free(flow);
}

static uint16_t tiles_near(uint32_t columns, uint32_t rows) {
    const uint32_t edge = (1U << BORDER) - 1;
    const unsigned across = (columns & edge ? 1U : 0) | (columns ? 2U : 0) |
                            (columns & edge << (FLOW_TILE - BORDER) ? 4U : 0);
    return (uint16_t)((rows & edge ? across : 0) | across << 3 |
                      (rows & edge << (FLOW_TILE - BORDER) ? across << 6 : 0));
}

void flow_stir(Flow *flow, int32_t x, int32_t y) {
    FlowTile *tile = flow_tile_at(flow, x, y);
    if (!tile->stirs) {
        arrput(flow->stirring, (int32_t)(tile - flow->tiles));
    }
    tile->stirs |= tiles_near(1U << x % FLOW_TILE, 1U << y % FLOW_TILE);
    tile->is_measured = false;
    tile->revision = ++flow->revision;
}

int32_t flow_pour(Flow *flow, Cell span, int64_t volume) {
    const FlowTile *tile = flow_tile_at(flow, span.x, span.y);
    if (span.z >= 0 && volume > 0 && !tile->is_loaded) {
        flow_make_room(flow, span.x, span.y);
    }
    if (span.z < 0 || span.z >= tile->layer_count) {
        return 0;
    }
    const FlowLayer *layer = &flow->layers[span.z];
    const int32_t i = flow_index(flow, span.x, span.y);
    const int32_t poured = (int32_t)CLAMP(
        volume, -layer->volume[i], FLOW_SKY - FLOW_UNIT - layer->floor[i] - layer->volume[i]);
    if (poured != 0) {
        layer->volume[i] += poured;
        layer->earlier[i] = MAX(layer->earlier[i] + poured, 0);
        layer->head[i] =
            flow_head(layer->floor[i], layer->ceiling[i], layer->volume[i], layer->held[i], 0);
        flow->volume += poured;
        flow_stir(flow, span.x, span.y);
    }
    return poured;
}

void flow_measure_tile(Flow *flow, int32_t index, bool was_stepped) {
    FlowTile *tile = &flow->tiles[index];
    const Cell first = flow_tile_origin(flow, index);
    const int32_t width = MIN(FLOW_TILE, flow->size.x - first.x);
    int32_t deepest = 0;
    int32_t full = 0;
    int32_t changed = 0;
    int32_t by_column[FLOW_TILE] = {};
    uint32_t rows = 0;
    for (int32_t k = 0; k < tile->layer_count; k++) {
        const FlowLayer at = flow->layers[k];
        for (int32_t y = 0; y < MIN(FLOW_TILE, flow->size.y - first.y); y++) {
            const ptrdiff_t start = flow_index(flow, first.x, first.y + y);
            int32_t in_row = 0;
            for (ptrdiff_t x = 0, i = start; x < width; x++, i++) {
                deepest = MAX(deepest, at.volume[i]);
                full |= (at.volume[i] > 0) & (at.head[i] > at.ceiling[i] - FLOW_NEARLY_FULL);
                changed |= at.volume[i] ^ at.earlier[i];
                by_column[x] |= at.stirred[i];
                in_row |= at.stirred[i];
            }
            rows |= (uint32_t)(in_row != 0) << y;
        }
    }
    tile->deepest = deepest;
    tile->has_full_span = full;
    tile->is_measured = true;
    if (was_stepped) {
        uint32_t columns = 0;
        for (int x = 0; x < FLOW_TILE; x++) {
            columns |= (uint32_t)(by_column[x] != 0) << x;
        }
        // One more tick after the last change brings `earlier` up to date.
        tile->stirs = (uint16_t)(tiles_near(columns, rows) | (changed ? SELF : 0));
        if (tile->stirs || tile->was_changing) {
            tile->revision = flow->revision;
        }
        tile->was_changing = tile->stirs;
    }
}

static int ascending(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void choose_tiles(Flow *flow) {
    arrclear(flow->stepped);
    for (ptrdiff_t i = 0; i < arrlen(flow->stirring); i++) {
        const Cell first = flow_tile_origin(flow, flow->stirring[i]);
        for (unsigned near = flow->tiles[flow->stirring[i]].stirs; near; near &= near - 1) {
            const Cell other = {first.x + (lowest_bit(near) % 3 - 1) * FLOW_TILE,
                                first.y + (lowest_bit(near) / 3 - 1) * FLOW_TILE, 0};
            FlowTile *tile =
                cell_within(other, flow->size) ? flow_tile_at(flow, other.x, other.y) : nullptr;
            if (tile && !tile->is_chosen) {
                tile->is_chosen = true;
                arrput(flow->stepped, (int32_t)(tile - flow->tiles));
            }
        }
    }
    arrsort(flow->stepped, ascending);
}

// Readies the chosen tiles, groups them into runs, and picks the number of sub-steps.
static FlowRun *plan_tick(Flow *flow) {
    FlowRun *runs = nullptr;
    int32_t deepest = 0;
    flow->steps = 1;
    for (ptrdiff_t i = 0; i < arrlen(flow->stepped); i++) {
        const int32_t index = flow->stepped[i];
        FlowTile *tile = &flow->tiles[index];
        tile->is_chosen = false;
        flow_prepare_tile(flow, index);
        if (!tile->is_measured) {
            flow_measure_tile(flow, index, false);
        }
        deepest = MAX(deepest, tile->deepest);
        if (tile->has_full_span) {
            flow->steps = STEPS_WHEN_FULL;
        }
        if (i > 0 && flow->stepped[i - 1] == index - 1 &&
            index % flow->tile_counts.x % LONGEST_RUN != 0) {
            arrlast(runs).tile_count++;
        } else {
            arrput(runs, ((FlowRun){index, 1}));
        }
    }
    while (flow->steps < MOST_STEPS &&
           flow_step_of(flow->lattice, flow->steps).most_area < (float)deepest * FLOW_BLOCK) {
        flow->steps++;
    }
    return runs;
}

static void remember_volumes(const Flow *flow, FlowRun run) {
    for (int32_t index = run.first_tile; index < run.first_tile + run.tile_count; index++) {
        const Cell first = flow_tile_origin(flow, index);
        for (int32_t k = 0; k < flow->tiles[index].layer_count; k++) {
            for (int32_t y = first.y; y < MIN(first.y + FLOW_TILE, flow->size.y); y++) {
                const int32_t i = flow_index(flow, first.x, y);
                memcpy(flow->layers[k].earlier + i, flow->layers[k].volume + i,
                       (size_t)MIN(FLOW_TILE, flow->size.x - first.x) * sizeof(int32_t));
            }
        }
    }
}

bool flow_check_limit(const Flow *flow, Error *error) {
    return !flow->is_past_limit ||
           FAIL(error,
                "flowing water is past its limit of %d spans, counting the most in a column for "
                "every cell",
                FLOW_MAX_SPAN_LAYERS);
}

void flow_make_room(Flow *flow, int32_t x, int32_t y) {
    flow_prepare_tile(flow, (int32_t)(flow_tile_at(flow, x, y) - flow->tiles));
}

bool flow_tick(Flow *flow, Error *error) {
    choose_tiles(flow);
    FlowRun *runs = plan_tick(flow);
    if (!flow_check_limit(flow, error)) {
        arrfree(runs);
        return false;
    }
    const FlowStep step = flow_step_of(flow->lattice, flow->steps);
    const int passes = flow->steps * PASS_COUNT;
    flow->revision++;
#pragma omp parallel if (arrlen(flow->stepped) >= FEWEST_TILES_TO_SHARE)
    for (int pass = 0; pass < passes; pass++) {
#pragma omp for schedule(static)
        for (ptrdiff_t i = 0; i < arrlen(runs); i++) {
            if (pass == PASS_MOVE) {
                remember_volumes(flow, runs[i]);
            }
            flow_run_pass(flow, &step, runs[i], (FlowPass)(pass % PASS_COUNT));
            for (int32_t k = 0; pass + 1 == passes && k < runs[i].tile_count; k++) {
                flow_measure_tile(flow, runs[i].first_tile + k, true);
            }
        }
    }
    arrfree(runs);
    arrclear(flow->stirring);
    for (ptrdiff_t i = 0; i < arrlen(flow->stepped); i++) {
        if (flow->tiles[flow->stepped[i]].stirs) {
            arrput(flow->stirring, flow->stepped[i]);
        }
    }
    return true;
}

int64_t flow_volume(const Flow *flow) {
    return flow->volume;
}

int flow_steps(const Flow *flow) {
    return flow->steps;
}

static bool has_current(const Flow *flow, Cell span) {
    float outflows[MAX_SIDES];
    flow_outflows(flow, span, outflows);
    for (int side = 0; side < MAX_SIDES; side++) {
        if (outflows[side] != 0) {
            return true;
        }
    }
    return false;
}

static int32_t count_currents(const Flow *flow, int32_t index) {
    const Cell first = flow_tile_origin(flow, index);
    int32_t count = 0;
    for (int32_t k = 0; k < flow->tiles[index].layer_count; k++) {
        for (int32_t y = first.y; y < MIN(first.y + FLOW_TILE, flow->size.y); y++) {
            for (int32_t x = first.x; x < MIN(first.x + FLOW_TILE, flow->size.x); x++) {
                count += flow->layers[k].volume[flow_index(flow, x, y)] > 0 &&
                         has_current(flow, (Cell){x, y, k});
            }
        }
    }
    return count;
}

int64_t flow_count_moving(const Flow *flow) {
    int64_t count = 0;
    for (ptrdiff_t i = 0; i < arrlen(flow->stirring); i++) {
        const int32_t currents = count_currents(flow, flow->stirring[i]);
        count += MAX(currents, 1);
    }
    return count;
}

uint64_t flow_tile_revision(const Flow *flow, int32_t tile_x, int32_t tile_y) {
    return cell_within((Cell){tile_x, tile_y, 0}, flow->tile_counts)
               ? flow->tiles[tile_y * flow->tile_counts.x + tile_x].revision
               : 0;
}

bool flow_tile_is_moving(const Flow *flow, int32_t tile_x, int32_t tile_y) {
    return cell_within((Cell){tile_x, tile_y, 0}, flow->tile_counts) &&
           flow->tiles[tile_y * flow->tile_counts.x + tile_x].stirs != 0;
}

void flow_stir_all(Flow *flow) {
    for (int32_t i = 0; i < flow->tile_counts.x * flow->tile_counts.y; i++) {
        const Cell first = flow_tile_origin(flow, i);
        if (flow->tiles[i].stirs && !flow->tiles[i].is_measured) { // as reading a state would
            flow_measure_tile(flow, i, false);
        }
        if (flow->tiles[i].deepest > 0) {
            flow_stir(flow, first.x, first.y);
        }
    }
}

int32_t flow_volume_at(const Flow *flow, Cell span) {
    const bool is_known = span.z >= 0 && span.z < flow_tile_at(flow, span.x, span.y)->layer_count;
    return is_known ? flow->layers[span.z].volume[flow_index(flow, span.x, span.y)] : 0;
}

bool flow_is_in_block(const Flow *flow, Cell block) {
    const int32_t i = flow_index(flow, block.x, block.y);
    const int32_t height = block.z * FLOW_UNIT + 4 * FLOW_FILM;
    bool is_wet = false;
    for (int32_t k = 0; k < flow_tile_at(flow, block.x, block.y)->layer_count; k++) {
        const FlowLayer *layer = &flow->layers[k];
        is_wet |= layer->floor[i] <= height &&
                  height < MIN(layer->floor[i] + layer->volume[i], layer->ceiling[i]);
    }
    return is_wet;
}

FlowSample flow_sample(const Flow *flow, Cell span) {
    if (span.z >= flow_tile_at(flow, span.x, span.y)->layer_count) {
        return (FlowSample){};
    }
    const FlowLayer *layer = &flow->layers[span.z];
    const int32_t i = flow_index(flow, span.x, span.y);
    const int32_t room = layer->ceiling[i] - layer->floor[i];
    return (FlowSample){(float)MIN(layer->volume[i], room) * FLOW_BLOCK,
                        (float)MIN(layer->earlier[i], room) * FLOW_BLOCK,
                        (float)(layer->head[i] - layer->floor[i]) * FLOW_BLOCK};
}

// The first of a tile's listed links that leaves this cell or a later one.
static const CrossLink *first_link_from(const FlowTile *tile, int32_t index) {
    ptrdiff_t low = 0;
    for (ptrdiff_t high = arrlen(tile->links); low < high;) {
        const ptrdiff_t middle = (low + high) / 2;
        *(tile->links[middle].from < index ? &low : &high) =
            middle + (tile->links[middle].from < index);
    }
    return low > 0 ? &tile->links[low] : tile->links;
}

void flow_outflows(const Flow *flow, Cell span, float outflows[MAX_SIDES]) {
    const FlowTile *tile = flow_tile_at(flow, span.x, span.y);
    memset(outflows, 0, MAX_SIDES * sizeof *outflows);
    if (span.z >= tile->layer_count) {
        return;
    }
    const FlowLayer *layer = &flow->layers[span.z];
    const int32_t i = flow_index(flow, span.x, span.y);
    for (int way = 0; way < flow_way_count(flow->lattice); way++) {
        const int side = flow_way_side(flow->lattice, way);
        const int back = lattice_opposite(flow->lattice, side);
        const int32_t before = i + flow_offset(flow, span.y, back);
        outflows[side] = flow_afforded(layer->flows[way][i], layer->share[i],
                                       layer->share[i + flow_offset(flow, span.y, side)]);
        outflows[back] =
            -flow_afforded(layer->flows[way][before], layer->share[before], layer->share[i]);
    }
    for (const CrossLink *link = first_link_from(tile, i);
         link < arrend(tile->links) && link->from == i; link++) {
        if (link->from_layer == span.z) {
            outflows[link->side] += flow_afforded(link->flow, layer->share[i],
                                                  flow->layers[link->to_layer].share[link->to]);
        }
    }
}
