#include "sim/water/water.h"

#include "base/memory.h"
#include "grid/cell_stream.h"
#include "sim/terrain/materials.h"
#include "sim/water/block_water.h"
#include "sim/water/feeding.h"

static const char *const MODELS[] = {"auto", "blocks", "flow", nullptr};
static const char *const EDGES[] = {"solid", "open", nullptr};
static const char *const OVERLAYS[] = {"none", "depth", "pressure", "speed", nullptr};

#define FIELD(name) offsetof(WaterSettings, name)
static const Param PARAMS[] = {
    {"water.model", PARAM_CHOICE, FIELD(model), "auto",
     "The rule that moves the water; auto is blocks on a block world, and flow in a dungeon",
     .choices = MODELS, .effect = PARAM_LIVE},
    {"water.overlay", PARAM_CHOICE, FIELD(overlay), "none",
     "Colours the water, from blue to red; block water has only pressure", .choices = OVERLAYS,
     .effect = PARAM_SHOWN},
    {"water.spring_rate", PARAM_NUMBER, FIELD(spring_rate), "0.25",
     "Blocks of water that a spring gives in a tick", 0, 1, .effect = PARAM_LIVE},
    {"water.rain", PARAM_NUMBER, FIELD(rain), "0", "Blocks of rain on each cell in a minute", 0, 10,
     .effect = PARAM_LIVE},
    {"water.edges", PARAM_CHOICE, FIELD(edges), "solid",
     "Whether water can leave a block world by its sides and bottom", .choices = EDGES,
     .effect = PARAM_LIVE},
    {"water.max_pressure", PARAM_INT, FIELD(max_pressure), "63",
     "The highest pressure of a water block", 0, 255, .effect = PARAM_LIVE},
    {"water.head_start", PARAM_NUMBER, FIELD(head_start), "0",
     "Seconds that the water has run before the first tick", 0, 120},
    {"water.gauges", PARAM_ROWS, FIELD(gauges), "",
     "Places X,Y,Z whose water level is reported and plotted", 0, STORE_MAX_SIDE - 1, .count = 3},
    {"water.springs", PARAM_ROWS, FIELD(springs), "", "Places X,Y,Z of more springs", 0,
     STORE_MAX_SIDE - 1, .count = 3},
    {"water.drains", PARAM_ROWS, FIELD(drains), "", "Places X,Y,Z of more drains", 0,
     STORE_MAX_SIDE - 1, .count = 3},
};
const ParamTable WATER_PARAMS = PARAM_TABLE(PARAMS);

void water_take_stock(Water *water) {
    if (water->store) {
        water->block_count = store_census(water->store, BLOCK_WATER, BLOCK_WATER).count;
        // Under the flow model, springs and drains are taps and not logics.
        const Logic logics[] = {
            [BLOCK_WATER] = {block_water_logic, water->settings, true},
            [BLOCK_SPRING] = {water->flow ? nullptr : block_spring_logic, water->settings, true},
            [BLOCK_DRAIN] = {water->flow ? nullptr : block_drain_logic, water->settings, true},
            [BLOCK_SAND] = {block_sand_logic, nullptr, false}};
        for (int material = 0; material < MIN((int)COUNT_OF(logics), water->material_limit);
             material++) {
            logic_host_register(water->host, (uint8_t)material, logics[material]);
        }
        logic_host_wake_all(water->host);
        feeding_find_taps(water);
    }
}

Water *water_create(const WaterSettings *settings, SpanMap *spans, BlockStore *store,
                    int material_limit, uint64_t seed) {
    Water *water = NEW(Water);
    *water = (Water){settings,
                     seed,
                     spans,
                     store,
                     store ? logic_host_create(store, seed) : nullptr,
                     material_limit,
                     .flow = nullptr};
    return water;
}

void water_destroy(Water *water) {
    if (water) {
        flow_destroy(water->flow);
        logic_host_destroy(water->host);
        arrfree(water->taps);
        arrfree(water->reshaped);
        free(water);
    }
}

int64_t water_volume(const Water *water) {
    return water->block_count * FLOW_UNIT + (water->flow ? flow_volume(water->flow) : 0);
}

int64_t water_count_moving(const Water *water) {
    return water->flow ? flow_count_moving(water->flow)
           : water->host
               ? logic_host_count_restless_water(water->host, water->settings->edges == EDGES_OPEN)
               : 0;
}

static void melt_chunk(Water *water, size_t chunk) {
    const BlockCensus census = store_chunk_census(water->store, chunk, BLOCK_WATER, BLOCK_WATER);
    for (int32_t y = census.low.y; census.count > 0 && y <= census.high.y; y++) {
        for (int32_t x = census.low.x; x <= census.high.x; x++) {
            for (int32_t z = census.low.z; z <= census.high.z; z++) {
                const int32_t bottom = z;
                while (z <= census.high.z &&
                       store_get(water->store, (Cell){x, y, z}).material == BLOCK_WATER) {
                    z++;
                }
                if (z > bottom) {
                    store_fill(water->store, (Cell){x, y, bottom}, (Cell){x, y, z - 1}, BLOCK_AIR);
                    flow_pour(water->flow, water_span_holding(water, (Cell){x, y, bottom}),
                              (int64_t)(z - bottom) * FLOW_UNIT);
                }
            }
        }
    }
}

bool water_start_flowing(Water *water, Error *error) {
    if (water->store && water->store->size.z > FLOW_MAX_HEIGHT) {
        return FAIL(error,
                    "water.model: flow is limited to worlds %d blocks high, and this one, with its "
                    "air, is %d",
                    FLOW_MAX_HEIGHT, water->store->size.z);
    }
    Flow *flow = flow_create(water->spans);
    static_assert((int)FLOW_TILE == (int)CHUNK_SIZE, "a chunk's water goes to one tile");
    for (size_t chunk = 0; water->store && chunk < store_chunk_count(water->store); chunk++) {
        const BlockCensus found = store_chunk_census(water->store, chunk, BLOCK_WATER, BLOCK_WATER);
        if (found.count > 0) {
            flow_make_room(flow, found.low.x, found.low.y);
        }
    }
    if (!flow_check_limit(flow, error)) { // before a block melts that would have nowhere to go
        flow_destroy(flow);
        return false;
    }
    water->flow = flow;
    if (water->store) {
        water->store->revision++;
        for (size_t chunk = 0; chunk < store_chunk_count(water->store); chunk++) {
            melt_chunk(water, chunk);
        }
    }
    water_take_stock(water);
    return true;
}

// Puts back, as low as it can, water that stood over the world's top or was pressed into a full
// cave. Returns how many blocks found no room.
static int64_t find_room(BlockStore *store, int64_t blocks) {
    const Cell size = store->size;
    for (int32_t z = 0; blocks > 0 && z < 2 * size.z; z++) { // on other water first
        for (int32_t i = 0; blocks > 0 && i < size.x * size.y; i++) {
            const Cell cell = {i % size.x, i / size.x, z % size.z};
            if (store_material(store, cell) == BLOCK_AIR &&
                (z >= size.z || store_material(store, cell_raised(cell, -1)) == BLOCK_WATER)) {
                store_set(store, cell, (Block){BLOCK_WATER, 0});
                blocks--;
            }
        }
    }
    return blocks;
}

// What rounding leaves over is carried on to the next wet span, so the whole is kept.
void water_stop_flowing(Water *water) {
    BlockStore *store = water->store;
    int64_t carried = 0;
    int64_t homeless = 0;
    store->revision++;
    for (int32_t i = 0; i < store->size.x * store->size.y; i++) {
        const int32_t x = i % store->size.x;
        const int32_t y = i / store->size.x;
        const SpanList column = flow_tile_revision(water->flow, x / FLOW_TILE, y / FLOW_TILE)
                                    ? spans_at(water->spans, x, y)
                                    : (SpanList){};
        for (int k = 0; k < column.count; k++) {
            const int32_t volume = flow_volume_at(water->flow, (Cell){x, y, k});
            const int32_t floor = column.spans[k].floor / SPAN_UNIT;
            const int64_t room = MIN(column.spans[k].ceiling / SPAN_UNIT, store->size.z) - floor;
            const int64_t due =
                volume > 0 ? MAX((carried + volume + FLOW_UNIT / 2) / FLOW_UNIT, 0) : 0;
            const int32_t blocks = (int32_t)MIN(due, room);
            carried += volume - due * FLOW_UNIT;
            homeless += due - blocks;
            if (blocks > 0) {
                store_fill(store, (Cell){x, y, floor}, (Cell){x, y, floor + blocks - 1},
                           BLOCK_WATER);
            }
        }
    }
    water_book(water, -carried - find_room(store, homeless) * FLOW_UNIT);
    flow_destroy(water->flow);
    water->flow = nullptr;
    water_take_stock(water);
}

void water_tick_blocks(Water *water, int64_t tick) {
    arrclear(water->reshaped);
    if (!water->host) {
        return;
    }
    if (!water->flow) {
        feeding_rain_blocks(water, tick);
    }
    const WaterFlux flux = logic_host_tick(water->host, tick, water->settings->edges == EDGES_OPEN,
                                           water->flow, &water->reshaped);
    water->added += flux.added * FLOW_UNIT;
    water->removed += flux.removed * FLOW_UNIT;
    water->block_count += flux.added - flux.removed;
}

bool water_tick_flow(Water *water, Error *error) {
    if (!water->flow) {
        return true;
    }
    feeding_tick(water);
    return flow_tick(water->flow, error);
}

double water_depth(const Water *water, Cell span) {
    if (water->flow || !water->store) {
        const double depth = water->flow ? flow_sample(water->flow, span).depth : 0;
        return depth > 3.0 * FLOW_FILM / FLOW_UNIT ? depth : 0; // wet ground is dry
    }
    const Cell floor = {span.x, span.y, spans_get(water->spans, span)->floor / SPAN_UNIT};
    int32_t depth = 0; // what is still falling is not counted
    while (store_material(water->store, cell_raised(floor, depth)) == BLOCK_WATER) {
        depth++;
    }
    return depth;
}

double water_gauge(const Water *water, Cell cell) {
    const Cell span = water_span_holding(water, cell);
    return span.z < 0 ? NAN : spans_floor(water->spans, span) + water_depth(water, span);
}

void water_write(const Water *water, Sink sink) {
    sink_u64(sink, (uint64_t)water->added);
    sink_u64(sink, (uint64_t)water->removed);
    sink_u32(sink, water->flow != nullptr);
    sink_u32(sink, water->store ? 0 : (uint32_t)arrlen(water->taps));
    for (ptrdiff_t i = 0; !water->store && i < arrlen(water->taps); i++) {
        sink_cell(sink, water->taps[i].place);
        sink_u32(sink, water->taps[i].is_drain);
    }
    if (water->flow) {
        flow_write(water->flow, sink);
    }
}

bool water_read(Water *water, Reader *reader, Error *error) {
    water->added = reader_count(reader);
    water->removed = reader_count(reader);
    flow_destroy(water->flow);
    const bool flows = reader_u32(reader);
    reader->failed |= flows && water->store && water->store->size.z > FLOW_MAX_HEIGHT;
    water->flow = flows && !reader->failed ? flow_create(water->spans) : nullptr;
    arrclear(water->taps);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        Tap tap = {.place = reader_cell(reader)};
        tap.is_drain = reader_u32(reader);
        reader->failed |=
            !cell_within((Cell){tap.place.x, tap.place.y, 0}, spans_size(water->spans));
        arrput(water->taps, tap);
    }
    water_take_stock(water);
    return water->flow ? flow_read(water->flow, reader, error)
                       : !reader->failed || FAIL(error, "the stored water is cut off");
}
