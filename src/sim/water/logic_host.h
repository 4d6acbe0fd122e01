// Runs the block logics of one block store, giving each awake block one turn a tick.
#pragma once

#include "base/random.h"
#include "grid/block_store.h"
#include "sim/water/flow.h"

typedef struct LogicHost LogicHost;

// Borrows the store.
LogicHost *logic_host_create(BlockStore *store, uint64_t seed);
void logic_host_destroy(LogicHost *host);

typedef struct Logic {
    DioramaLogic *run;
    const void *settings;
    bool is_straight; // it never looks above or below its sides, so fewer changes wake it
    bool is_foreign;  // a plugin's, which may heed any pressure within its reach
} Logic;

// Call `logic_host_wake_all` once all are registered.
void logic_host_register(LogicHost *host, uint8_t material, Logic logic);

// After a change from outside: to anything, or to one block.
void logic_host_wake_all(LogicHost *host);
void logic_host_wake(LogicHost *host, Cell cell);

// The order of one tick's turns. A phase is every seventh column of a hex world, or every fifth of
// a square one, in the pattern where no two have a neighbour in common. So the order within it
// cannot matter; and as the phases are shuffled and the pattern mirrored at random, no direction
// and no place is favoured.
typedef struct Schedule {
    Random random;
    Lattice lattice;
    int32_t count, row_step;
    int32_t order[MAX_SIDES + 1];
} Schedule;

Schedule logic_schedule(Lattice lattice, uint64_t seed, int64_t tick);

// How far along its row from `start` the phase's first column lies.
int32_t schedule_first_x(const Schedule *schedule, int32_t phase, Cell start);

// A block's nth random number of the tick.
int32_t logic_draw(Random tick_random, Cell cell, uint64_t draw, int32_t limit);

// Water blocks that were made and destroyed.
typedef struct WaterFlux {
    int64_t added, removed;
} WaterFlux;

// Appends to `reshaped`, an stb_ds array, each cell whose solid came, went or changed. Plugins see
// the water of `flow`, if there is one, as blocks.
WaterFlux logic_host_tick(LogicHost *host, int64_t tick, bool open_edges, const Flow *flow,
                          Cell **reshaped);

// The water blocks that would move or change their pressure if they had a turn now. Unlike the
// number that are awake, it follows from the blocks alone, so a save gives the same count.
int64_t logic_host_count_restless_water(const LogicHost *host, bool open_edges);

// How the blocks of a chunk got where they are in the last tick: ARRIVED_NOT, ARRIVED_FROM_ABOVE,
// ARRIVED_NEW, or ARRIVED_FROM_SIDE plus the side. Null if none did.
enum { ARRIVED_NOT, ARRIVED_NEW, ARRIVED_FROM_ABOVE, ARRIVED_FROM_SIDE };
const uint8_t *logic_host_arrivals(const LogicHost *host, size_t chunk);
