#include "sim/water/block_water.h"

#include "sim/water/water.h"

static const Block AIR = {BLOCK_AIR, 0};
static const Block LOOSE_WATER = {BLOCK_WATER, 0};

static void move(BlockWorld *world, Cell from, Cell to) {
    world->set(world, to, LOOSE_WATER);
    world->set(world, from, AIR);
}

static int one_of(BlockWorld *world, const int *sides, int count) {
    return sides[count > 1 ? world->random(world, count) : 0];
}

void block_water_logic(BlockWorld *world, Cell cell, const void *settings) {
    if (world->get(world, cell_raised(cell, -1)).material == BLOCK_AIR) {
        move(world, cell, cell_raised(cell, -1));
        return;
    }
    Block around[MAX_SIDES];
    for (int side = 0; side < world->sides; side++) {
        around[side] = world->get(world, world->side(world, cell, side));
    }
    int ways_out[MAX_SIDES]; // the air sides with the most pressure behind them
    int way_count = 0;
    int best_push = 0;
    int side_pressure = 0;
    for (int side = 0; side < world->sides; side++) {
        const int push = around[(side + world->sides / 2) % world->sides].pressure;
        if (around[side].material == BLOCK_AIR && push >= best_push) {
            way_count = push > best_push ? 0 : way_count;
            best_push = push;
            ways_out[way_count++] = side;
        } else if (around[side].material == BLOCK_WATER) {
            side_pressure = MAX(side_pressure, around[side].pressure);
        }
    }
    if (way_count > 0) {
        move(world, cell, world->side(world, cell, one_of(world, ways_out, way_count)));
        return;
    }
    const Block above = world->get(world, cell_raised(cell, 1));
    const int pressure = above.material == BLOCK_WATER ? above.pressure + 1
                         : above.material == BLOCK_AIR ? 0
                                                       : side_pressure;
    const int most = ((const WaterSettings *)settings)->max_pressure;
    world->set(world, cell, (Block){BLOCK_WATER, (uint8_t)MIN(pressure, most)});
}

void block_spring_logic(BlockWorld *world, Cell cell, const void *settings) {
    enum { ODDS = 1 << 16 };
    int free_sides[MAX_SIDES];
    int count = 0;
    for (int side = 0; side < world->sides; side++) {
        if (world->get(world, world->side(world, cell, side)).material == BLOCK_AIR) {
            free_sides[count++] = side;
        }
    }
    const bool top_is_free = world->get(world, cell_raised(cell, 1)).material == BLOCK_AIR;
    const double rate = ((const WaterSettings *)settings)->spring_rate;
    if ((top_is_free || count > 0) && rate > 0 && world->random(world, ODDS) < rate * ODDS) {
        const Cell outlet = top_is_free
                                ? cell_raised(cell, 1)
                                : world->side(world, cell, one_of(world, free_sides, count));
        world->set(world, outlet, LOOSE_WATER);
    }
}

void block_drain_logic(BlockWorld *world, Cell cell, const void *settings) {
    (void)settings;
    if (world->get(world, cell_raised(cell, 1)).material == BLOCK_WATER) {
        world->set(world, cell_raised(cell, 1), AIR);
    }
}
