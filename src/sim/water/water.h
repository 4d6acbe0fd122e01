// The water of a block world: its settings, its books, and the logics that move it.
#pragma once

#include "base/param.h"
#include "grid/spans.h"
#include "sim/water/logic_host.h"

typedef enum WaterModel { WATER_BLOCKS } WaterModel;
typedef enum WaterEdges { EDGES_SOLID, EDGES_OPEN } WaterEdges;

typedef struct WaterSettings {
    int32_t model;
    int32_t edges;
    int32_t max_pressure;
    double spring_rate;
    bool show_pressure;
    int32_t *gauges; // rows of x, y, z
} WaterSettings;

extern const ParamTable WATER_PARAMS;

typedef struct Water {
    BlockStore *store;
    const WaterSettings *settings;
    LogicHost *host;
    int64_t volume, added, removed; // in blocks
} Water;

// Borrows the store and the settings. Only materials below `material_limit` have their built-in
// meaning; a voxel model's own colours take the numbers from there up.
Water *water_create(BlockStore *store, const WaterSettings *settings, int material_limit,
                    uint64_t seed);
void water_destroy(Water *water);

void water_tick(Water *water, int64_t tick);

// Call after a block was set from outside.
void water_note_edit(Water *water, Cell cell, uint8_t old_material);

// The height of the surface in the span that holds `cell`; its floor if it is dry.
double water_gauge(const Water *water, SpanMap *spans, Cell cell);

// The blocks themselves are the ground's to write, and are read before this.
void water_write(const Water *water, Sink sink);
bool water_read(Water *water, Reader *reader, Error *error);
