// What a material does each tick. A logic sees the world only through the four calls below, reaches
// one block away at most (up, down, or into a side's column), and keeps no state. So chunks that do
// not touch can run in parallel.
//
// A block whose logic changes nothing and draws no random number sleeps until a neighbour changes.
#pragma once

#include "grid/block_store.h"

typedef struct BlockWorld BlockWorld;

struct BlockWorld {
    // Beyond the world's sides and bottom is a solid, or with open edges air that swallows what
    // is put in it. Above the top is air.
    Block (*get)(BlockWorld *world, Cell cell);
    void (*set)(BlockWorld *world, Cell cell, Block block);
    Cell (*side)(const BlockWorld *world, Cell cell, int side);
    // From 0 to limit - 1; it depends only on the seed, the tick and the block.
    int32_t (*random)(BlockWorld *world, int32_t limit);
    int sides; // 6 or 4; side s is opposite side s + sides / 2
};

// `settings` is whatever was registered with the logic, and does not change during a tick.
typedef void BlockLogic(BlockWorld *world, Cell cell, const void *settings);
