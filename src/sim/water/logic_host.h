// Runs the block logics of one block store, giving each awake block one turn a tick.
#pragma once

#include "sim/water/block_logic.h"

typedef struct LogicHost LogicHost;

// Borrows the store.
LogicHost *logic_host_create(BlockStore *store, uint64_t seed);
void logic_host_destroy(LogicHost *host);

// Borrows `settings`. Call `logic_host_wake_all` once all are registered.
void logic_host_register(LogicHost *host, uint8_t material, BlockLogic *logic,
                         const void *settings);

// After a change from outside: to anything, or to one block.
void logic_host_wake_all(LogicHost *host);
void logic_host_wake(LogicHost *host, Cell cell);

// Water blocks that the logics made and destroyed.
typedef struct WaterFlux {
    int64_t added, removed;
} WaterFlux;

WaterFlux logic_host_tick(LogicHost *host, int64_t tick, bool open_edges);

// Blocks of this material that will get a turn in the next tick.
int64_t logic_host_count_awake(const LogicHost *host, uint8_t material);

// How the blocks of a chunk got where they are in the last tick: ARRIVED_NOT, ARRIVED_FROM_ABOVE,
// ARRIVED_NEW, or ARRIVED_FROM_SIDE plus the side. NULL if none did.
enum { ARRIVED_NOT, ARRIVED_NEW, ARRIVED_FROM_ABOVE, ARRIVED_FROM_SIDE };
const uint8_t *logic_host_arrivals(const LogicHost *host, size_t chunk);
