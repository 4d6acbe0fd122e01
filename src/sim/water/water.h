// The water of a ground under either model: its settings, its books, and what feeds and drains it.
#pragma once

#include "base/param.h"
#include "sim/water/flow.h"
#include "sim/water/logic_host.h"

// In a dungeon, `auto` leaves the pools as scenery until other water comes.
typedef enum WaterModel { WATER_AUTO, WATER_BLOCKS, WATER_FLOW } WaterModel;
typedef enum WaterEdges { EDGES_SOLID, EDGES_OPEN } WaterEdges;
typedef enum WaterOverlay {
    OVERLAY_NONE,
    OVERLAY_DEPTH,
    OVERLAY_PRESSURE,
    OVERLAY_SPEED
} WaterOverlay;

typedef struct WaterSettings {
    int32_t model;
    int32_t edges;
    int32_t max_pressure;
    double spring_rate, rain, head_start;
    int32_t overlay;
    int32_t *gauges, *springs, *drains; // rows of x, y, z
} WaterSettings;

extern const ParamTable WATER_PARAMS;

// A spring or a drain that stands in the span at a height, in span units.
typedef struct Tap {
    Cell place;
    bool is_drain;
} Tap;

typedef struct Water {
    const WaterSettings *settings;
    uint64_t seed;
    SpanMap *spans;
    BlockStore *store; // these two are null in a dungeon
    LogicHost *host;
    int material_limit;
    Flow *flow;          // null under the block model
    Tap *taps;           // stb_ds arrays: a dungeon's own, or where the spring and drain blocks are
    Cell *reshaped;      // the cells whose solids the logics changed in the last tick
    int64_t block_count; // of water blocks
    int64_t added, removed; // in flow units
} Water;

// Borrows the settings and the ground. Only materials below `material_limit` have their built-in
// meaning; a voxel model's own colours take the numbers from there up. It starts as blocks,
// once it has taken stock.
Water *water_create(const WaterSettings *settings, SpanMap *spans, BlockStore *store,
                    int material_limit, uint64_t seed);
void water_destroy(Water *water);

// Call after registering more logics with the host, or changing many blocks or the rules.
void water_take_stock(Water *water);

// Changes the model, keeping the water to the nearest block.
bool water_start_flowing(Water *water, Error *error);
void water_stop_flowing(Water *water);

// Moves the blocks. The ground must then follow `reshaped`, before the water flows.
void water_tick_blocks(Water *water, int64_t tick);
bool water_tick_flow(Water *water, Error *error);

// In flow units.
int64_t water_volume(const Water *water);

int64_t water_count_moving(const Water *water);

// Changes one block from outside. Water that was there is displaced, unless `removes_water`. False
// if that leaves it nowhere to go. The ground must then follow the edit.
bool water_set_block(Water *water, Cell cell, uint8_t material, bool removes_water);

// Call once the spans of a column have changed.
void water_follow_edit(Water *water, int32_t x, int32_t y);

// Adds flowing water to a span, up to its ceiling or the world's top, or takes it away; and books
// that.
void water_pour(Water *water, Cell span, int64_t volume);

// Counts water as added or, if negative, as removed.
static inline void water_book(Water *water, int64_t gain) {
    water->added += MAX(gain, 0);
    water->removed += MAX(-gain, 0);
}

// The span that holds a block, else the next above; its z is -1 if there is none.
static inline Cell water_span_holding(const Water *water, Cell block) {
    return (Cell){block.x, block.y,
                  spans_find(spans_at(water->spans, block.x, block.y), block.z * SPAN_UNIT)};
}

// Of the water that stands on a span's floor, in blocks.
double water_depth(const Water *water, Cell span);

// The height of the surface in the span that holds `cell`; its floor if it is dry. NAN if there is
// no span there.
double water_gauge(const Water *water, Cell cell);

// The blocks themselves are the ground's to write, and are read before this.
void water_write(const Water *water, Sink sink);
bool water_read(Water *water, Reader *reader, Error *error);
