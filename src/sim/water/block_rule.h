// The logic of a water block. It is in a header so that the host can also compile it with the
// world's calls inlined, as nearly every turn is a water block's.
#pragma once

#include "sim/water/water.h"

static const Block AIR = {BLOCK_AIR, 0};
static const Block LOOSE_WATER = {BLOCK_WATER, 0};

ALWAYS_INLINE void move_water(const DioramaWorld *calls, DioramaWorld *world, Cell from, Cell to) {
    calls->set(world, to, LOOSE_WATER);
    calls->set(world, from, AIR);
}

ALWAYS_INLINE int one_of(const DioramaWorld *calls, DioramaWorld *world, const int *sides,
                         int count) {
    return sides[count > 1 ? calls->random(world, count) : 0];
}

// One of the air sides with the most pressure behind them.
ALWAYS_INLINE int way_out(const DioramaWorld *calls, DioramaWorld *world, const Block *around) {
    int ways[MAX_SIDES] = {};
    int count = 0;
    int best_push = 0;
#pragma GCC unroll 6
    for (int side = 0; side < calls->sides; side++) {
        const int push = around[(side + calls->sides / 2) % calls->sides].pressure;
        if (around[side].material == BLOCK_AIR && push >= best_push) {
            count = push > best_push ? 0 : count;
            best_push = push;
            ways[count++] = side;
        }
    }
    return one_of(calls, world, ways, count);
}

// `calls` is the world itself, or a constant table of the calls that take it.
ALWAYS_INLINE void block_water_rule(const DioramaWorld *calls, DioramaWorld *world, Cell cell,
                                    const void *settings) {
    if (calls->get(world, cell_raised(cell, -1)).material == BLOCK_AIR) {
        move_water(calls, world, cell, cell_raised(cell, -1));
        return;
    }
    Block around[MAX_SIDES] = {{}};
    bool has_air = false;
#pragma GCC unroll 6
    for (int side = 0; side < calls->sides; side++) {
        around[side] = calls->get(world, calls->side(world, cell, side));
        has_air |= around[side].material == BLOCK_AIR;
    }
    if (has_air) {
        move_water(calls, world, cell, calls->side(world, cell, way_out(calls, world, around)));
        return;
    }
    const Block above = calls->get(world, cell_raised(cell, 1));
    int pressure = above.material == BLOCK_WATER ? above.pressure + 1 : 0;
    for (int side = 0; above.material >= BLOCK_FIRST_SOLID && side < calls->sides; side++) {
        pressure = MAX(pressure, around[side].material == BLOCK_WATER ? around[side].pressure : 0);
    }
    const int most = ((const WaterSettings *)settings)->max_pressure;
    calls->set(world, cell, (Block){BLOCK_WATER, (uint8_t)MIN(pressure, most)});
}
