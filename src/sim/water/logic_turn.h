// The inside of the logic host, shared by its two files: one keeps the order of turns, and the
// other is the world as a logic sees it.
#pragma once

#include "sim/terrain/materials.h"
#include "sim/water/logic_host.h"

enum { CHUNK_ROWS = CHUNK_SIZE * CHUNK_SIZE };

// Made for a chunk when a logic first has to do with it. Rows have a bit a block.
typedef struct Activity {
    uint32_t awake[CHUNK_ROWS];
    uint32_t acts[CHUNK_ROWS];       // has a logic
    uint32_t looks_wide[CHUNK_ROWS]; // one that is not straight
    uint32_t roofed[CHUNK_ROWS];     // was water under a solid at its last turn
    atomic_bool has_wide;
    atomic_bool is_awake, has_arrivals;
    uint8_t arrivals[CHUNK_BLOCKS];
} Activity;

struct LogicHost {
    BlockStore *store;
    Random random;
    Logic logics[256];
    bool has_foreign;
    const Flow *flow;                 // during a tick, if plugins need it
    atomic_bool has_roofed, has_wide; // anywhere, ever
    Activity *_Atomic *activities;
    size_t *known; // stb_ds array of the chunks that have one
};

Activity *host_activity(LogicHost *host, size_t chunk);

// As a logic sees it, outside the world too.
static inline Block logic_block_at(const BlockStore *store, Cell cell, bool open_edges) {
    if (cell_within(cell, store->size)) {
        return store_get(store, cell);
    }
    return (Block){open_edges || cell.z >= store->size.z ? BLOCK_AIR : DIORAMA_OUTSIDE, 0};
}

// One thread's turns.
typedef struct Turn {
    DioramaWorld world; // first, so that the calls can find the rest
    LogicHost *host;
    bool open_edges;
    Random tick_random;
    WaterFlux flux;
    Cell *reshaped;

    // The chunk in hand.
    Cell origin, extent;
    Activity *activity;
    uint8_t *materials, *pressures;
    bool has_changed;

    Cell cell;
    uint64_t draws;
    int water_gained;
} Turn;

void turn_init(Turn *turn, LogicHost *host, Random tick_random, bool open_edges);
void turn_enter_chunk(Turn *turn, size_t chunk);
void turn_leave_chunk(Turn *turn);

// Runs the logic of a block of that chunk.
void turn_take(Turn *turn, int32_t index);
