#include "sim/water/water.h"

#include "base/memory.h"
#include "sim/terrain/materials.h"
#include "sim/water/block_water.h"

static const char *const MODELS[] = {"blocks", NULL};
static const char *const EDGES[] = {"solid", "open", NULL};

#define FIELD(name) offsetof(WaterSettings, name)
static const Param PARAMS[] = {
    {"water.model", PARAM_CHOICE, FIELD(model), "blocks", "The rule that moves the water",
     .choices = MODELS},
    {"water.edges", PARAM_CHOICE, FIELD(edges), "solid",
     "Whether water can leave by the world's sides and bottom", .choices = EDGES,
     .effect = PARAM_LIVE},
    {"water.max_pressure", PARAM_INT, FIELD(max_pressure), "63",
     "The highest pressure of a water block", 0, 255, .effect = PARAM_LIVE},
    {"water.spring_rate", PARAM_NUMBER, FIELD(spring_rate), "0.5",
     "Blocks of water that a spring gives in a tick", 0, 1, .effect = PARAM_LIVE},
    {"water.show_pressure", PARAM_BOOL, FIELD(show_pressure), "false",
     "Colours the water by pressure, from blue through yellow to red", .effect = PARAM_LIVE},
    {"water.gauges", PARAM_ROWS, FIELD(gauges), "", "Places X,Y,Z whose water level is reported", 0,
     STORE_MAX_SIDE - 1, .count = 3},
};
const ParamTable WATER_PARAMS = PARAM_TABLE(PARAMS);

static void take_stock(Water *water) {
    water->volume = store_census(water->store, BLOCK_WATER, BLOCK_WATER).count;
    logic_host_wake_all(water->host);
}

Water *water_create(BlockStore *store, const WaterSettings *settings, int material_limit,
                    uint64_t seed) {
    static BlockLogic *const LOGICS[] = {[BLOCK_WATER] = block_water_logic,
                                         [BLOCK_SPRING] = block_spring_logic,
                                         [BLOCK_DRAIN] = block_drain_logic};
    Water *water = NEW(Water);
    *water = (Water){.store = store, .settings = settings, .host = logic_host_create(store, seed)};
    for (int material = 0; material < MIN((int)COUNT_OF(LOGICS), material_limit); material++) {
        logic_host_register(water->host, (uint8_t)material, LOGICS[material], settings);
    }
    take_stock(water);
    return water;
}

void water_destroy(Water *water) {
    if (water) {
        logic_host_destroy(water->host);
        free(water);
    }
}

static void book(Water *water, WaterFlux flux) {
    water->added += flux.added;
    water->removed += flux.removed;
    water->volume += flux.added - flux.removed;
}

void water_tick(Water *water, int64_t tick) {
    book(water, logic_host_tick(water->host, tick, water->settings->edges == EDGES_OPEN));
}

void water_note_edit(Water *water, Cell cell, uint8_t old_material) {
    const bool was_water = old_material == BLOCK_WATER;
    const bool is_water = store_get(water->store, cell).material == BLOCK_WATER;
    book(water, (WaterFlux){is_water && !was_water, was_water && !is_water});
    logic_host_wake(water->host, cell);
}

double water_gauge(const Water *water, SpanMap *spans, Cell cell) {
    const SpanList list = spans_at(spans, cell.x, cell.y);
    cell.z = list.spans[spans_find(list, cell.z * SPAN_UNIT)].floor / SPAN_UNIT;
    while (store_material(water->store, cell) ==
           BLOCK_WATER) { // what is still falling is not counted
        cell.z++;
    }
    return cell.z;
}

void water_write(const Water *water, Sink sink) {
    sink_u64(sink, (uint64_t)water->added);
    sink_u64(sink, (uint64_t)water->removed);
}

bool water_read(Water *water, Reader *reader, Error *error) {
    water->added = (int64_t)reader_u64(reader);
    water->removed = (int64_t)reader_u64(reader);
    take_stock(water);
    return !reader->failed || FAIL(error, "the stored water is cut off");
}
