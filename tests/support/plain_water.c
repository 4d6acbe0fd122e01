#include "support/plain_water.h"

#include <string.h>

#include "base/memory.h"
#include "sim/terrain/materials.h"
#include "sim/water/block_water.h"

static void add_spans(PlainFlow *plain, SpanMap *map, const Flow *flow, Cell cell) {
    const SpanList column = spans_at(map, cell.x, cell.y);
    for (cell.z = 0; cell.z < column.count; cell.z++) {
        const int32_t floor = flow_height(column.spans[cell.z].floor);
        const int32_t ceiling = flow_height(column.spans[cell.z].ceiling);
        const int32_t volume = flow_volume_at(flow, cell);
        const FlowEnd end = {flow_head(floor, ceiling, volume, 0, 0), floor, ceiling};
        arrput(plain->spans, ((PlainSpan){cell, end, volume, .share = 1}));
    }
}

PlainFlow plain_flow_create(SpanMap *map, const Flow *flow) {
    PlainFlow plain = {spans_lattice(map), nullptr, nullptr};
    const Cell size = spans_size(map);
    int32_t *firsts = NEW_ARRAY(int32_t, (size_t)size.x *(size_t)size.y);
    for (int32_t i = 0; i < size.x * size.y; i++) {
        firsts[i] = (int32_t)arrlen(plain.spans);
        add_spans(&plain, map, flow, (Cell){i % size.x, i / size.x, 0});
    }
    SpanLink *found = nullptr;
    for (int32_t from = 0; from < arrlen(plain.spans); from++) {
        arrclear(found);
        spans_links(map, plain.spans[from].place, &found);
        for (ptrdiff_t i = 0; i < arrlen(found); i++) {
            const int32_t to = firsts[found[i].to.y * size.x + found[i].to.x] + found[i].to.z;
            if (found[i].passage == PASSAGE_OPEN && to > from) {
                arrput(plain.links, ((PlainLink){from, to, 0}));
            }
        }
    }
    arrfree(found);
    free(firsts);
    return plain;
}

static void sub_step(PlainFlow *plain, const FlowStep *step) {
    PlainSpan *spans = plain->spans;
    for (PlainLink *link = plain->links; link < arrend(plain->links); link++) {
        PlainSpan *a = &spans[link->from];
        PlainSpan *b = &spans[link->to];
        link->flow =
            flow_through(step, a->end, b->end, flow_afforded(link->flow, a->share, b->share), true);
        (link->flow > 0 ? a : b)->demand += flow_demand(step, link->flow);
    }
    for (PlainSpan *span = spans; span < arrend(spans); span++) {
        span->share = flow_share(span->volume, span->demand);
    }
    for (const PlainLink *link = plain->links; link < arrend(plain->links); link++) {
        const int32_t moved =
            flow_transfer(step, link->flow, spans[link->from].share, spans[link->to].share);
        spans[link->from].gain -= moved;
        spans[link->to].gain += moved;
    }
    for (PlainSpan *span = spans; span < arrend(spans); span++) {
        span->volume += span->gain;
        span->held =
            flow_held(step, span->held, span->end.floor + span->volume - span->end.ceiling);
        span->end.head =
            flow_head(span->end.floor, span->end.ceiling, span->volume, span->held, span->gain);
        span->demand = span->gain = 0;
    }
}

void plain_flow_tick(PlainFlow *plain, int steps) {
    const FlowStep step = flow_step_of(plain->lattice, steps);
    for (int i = 0; i < steps; i++) {
        sub_step(plain, &step);
    }
}

bool plain_flow_matches(const PlainFlow *plain, const Flow *flow) {
    bool matches = true;
    for (ptrdiff_t i = 0; i < arrlen(plain->spans); i++) {
        matches &= plain->spans[i].volume == flow_volume_at(flow, plain->spans[i].place);
    }
    return matches;
}

void plain_flow_free(PlainFlow *plain) {
    arrfree(plain->spans);
    arrfree(plain->links);
}

static size_t index_of(const PlainBlocks *plain, Cell cell) {
    return ((size_t)cell.z * (size_t)plain->size.y + (size_t)cell.y) * (size_t)plain->size.x +
           (size_t)cell.x;
}

static Cell cell_of(Cell size, int32_t index) {
    return (Cell){index % size.x, index / size.x % size.y, index / size.x / size.y};
}

static Block get_block(DioramaWorld *world, Cell cell) {
    const PlainBlocks *plain = (const PlainBlocks *)world;
    if (cell_within(cell, plain->size)) {
        return plain->blocks[index_of(plain, cell)];
    }
    const bool is_air = plain->settings->edges == EDGES_OPEN || cell.z >= plain->size.z;
    return (Block){is_air ? BLOCK_AIR : DIORAMA_OUTSIDE, 0};
}

static void set_block(DioramaWorld *world, Cell cell, Block block) {
    const PlainBlocks *plain = (const PlainBlocks *)world;
    if (cell_within(cell, plain->size)) {
        const size_t index = index_of(plain, cell);
        plain->is_new[index] |= plain->blocks[index].material != block.material;
        plain->blocks[index] = block;
    }
}

static Cell side_of(const DioramaWorld *world, Cell cell, int side) {
    return lattice_neighbour(((const PlainBlocks *)world)->lattice, cell, side);
}

static int32_t draw(DioramaWorld *world, int32_t limit) {
    PlainBlocks *plain = (PlainBlocks *)world;
    return logic_draw(plain->tick_random, plain->cell, plain->draws++, limit);
}

PlainBlocks plain_blocks_create(const Water *water) {
    const BlockStore *store = water->store;
    const int32_t count = store->size.x * store->size.y * store->size.z;
    const PlainBlocks plain = {{get_block, set_block, side_of, draw, lattice_sides(store->lattice)},
                               store->lattice,
                               store->size,
                               water->settings,
                               water->seed,
                               NEW_ARRAY(Block, (size_t)count),
                               .is_new = NEW_ARRAY(bool, (size_t)count)};
    for (int32_t i = 0; i < count; i++) {
        plain.blocks[i] = store_get(store, cell_of(store->size, i));
    }
    return plain;
}

void plain_blocks_tick(PlainBlocks *plain, int64_t tick) {
    static DioramaLogic *const LOGICS[256] = {[BLOCK_WATER] = block_water_logic,
                                              [BLOCK_SPRING] = block_spring_logic,
                                              [BLOCK_DRAIN] = block_drain_logic,
                                              [BLOCK_SAND] = block_sand_logic};
    const Schedule schedule = logic_schedule(plain->lattice, plain->seed, tick);
    const Cell size = plain->size;
    plain->tick_random = schedule.random;
    memset(plain->is_new, 0, index_of(plain, (Cell){0, 0, size.z}));
    for (int32_t phase = 0; phase < schedule.count; phase++) {
        for (int32_t row = 0; row < size.y * size.z; row++) {
            Cell cell = {0, row % size.y, row / size.y};
            for (cell.x = schedule_first_x(&schedule, phase, cell); cell.x < size.x;
                 cell.x += schedule.count) {
                DioramaLogic *logic = LOGICS[plain->blocks[index_of(plain, cell)].material];
                if (logic && !plain->is_new[index_of(plain, cell)]) {
                    plain->cell = cell;
                    plain->draws = 0;
                    logic(&plain->world, cell, plain->settings);
                }
            }
        }
    }
}

bool plain_blocks_match(const PlainBlocks *plain, const BlockStore *store) {
    bool matches = true;
    for (int32_t i = 0; i < store->size.x * store->size.y * store->size.z; i++) {
        const Block block = store_get(store, cell_of(store->size, i));
        matches &= block.material == plain->blocks[i].material &&
                   block.pressure == plain->blocks[i].pressure;
    }
    return matches;
}

void plain_blocks_free(PlainBlocks *plain) {
    free(plain->blocks);
    free(plain->is_new);
}
