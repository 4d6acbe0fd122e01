// Both water models in their plainest form: one thread, no vectors, and everything visited in every
// tick. The tests hold the product to these bit for bit, and the benchmarks time it against them.
#pragma once

#include "sim/water/water.h"

typedef struct PlainSpan {
    Cell place;
    FlowEnd end;
    int32_t volume, held, demand, gain;
    float share;
} PlainSpan;

typedef struct PlainLink {
    int32_t from, to;
    float flow;
} PlainLink;

typedef struct PlainFlow {
    Lattice lattice;
    PlainSpan *spans; // stb_ds arrays
    PlainLink *links;
} PlainFlow;

// Copies a flow that has not moved yet.
PlainFlow plain_flow_create(SpanMap *map, const Flow *flow);
void plain_flow_tick(PlainFlow *plain, int steps);
bool plain_flow_matches(const PlainFlow *plain, const Flow *flow);
void plain_flow_free(PlainFlow *plain);

typedef struct PlainBlocks {
    DioramaWorld world; // first, so that the calls can find the rest
    Lattice lattice;
    Cell size;
    const WaterSettings *settings;
    uint64_t seed;
    Block *blocks;
    bool *is_new; // in this tick
    Random tick_random;
    Cell cell;
    uint64_t draws;
} PlainBlocks;

PlainBlocks plain_blocks_create(const Water *water);
void plain_blocks_tick(PlainBlocks *plain, int64_t tick);
bool plain_blocks_match(const PlainBlocks *plain, const BlockStore *store);
void plain_blocks_free(PlainBlocks *plain);
