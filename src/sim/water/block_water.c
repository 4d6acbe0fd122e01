#include "sim/water/block_water.h"

#include "sim/water/block_rule.h"

void block_water_logic(DioramaWorld *world, Cell cell, const void *settings) {
    block_water_rule(world, world, cell, settings);
}

static bool gives_way(DioramaWorld *world, Cell cell) {
    return world->get(world, cell).material < BLOCK_FIRST_SOLID;
}

void block_sand_logic(DioramaWorld *world, Cell cell, const void *) {
    Cell to = cell_raised(cell, -1);
    if (!gives_way(world, to)) {
        int slopes[MAX_SIDES];
        int count = 0;
        for (int side = 0; side < world->sides; side++) {
            const Cell beside = world->side(world, cell, side);
            if (gives_way(world, beside) && gives_way(world, cell_raised(beside, -1))) {
                slopes[count++] = side;
            }
        }
        if (count == 0) {
            return;
        }
        to = world->side(world, to, one_of(world, world, slopes, count));
    }
    const Block displaced = {world->get(world, to).material, 0};
    world->set(world, to, world->get(world, cell));
    world->set(world, cell, displaced);
}

void block_spring_logic(DioramaWorld *world, Cell cell, const void *settings) {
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
                                : world->side(world, cell, one_of(world, world, free_sides, count));
        world->set(world, outlet, LOOSE_WATER);
    }
}

void block_drain_logic(DioramaWorld *world, Cell cell, const void *) {
    if (world->get(world, cell_raised(cell, 1)).material == BLOCK_WATER) {
        world->set(world, cell_raised(cell, 1), AIR);
    }
}
