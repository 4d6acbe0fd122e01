// Both water models beside their plain forms, which must give the same result.
#include <stdio.h>

#include "support/plain_water.h"
#include "support/tank.h"
#include "timing.h"

static double seconds_to_run(Tank *tank, int ticks) {
    const double start = clock_seconds();
    tank_run(tank, ticks);
    return clock_seconds() - start;
}

static Tank *create_lake(Lattice lattice, bool is_moving) {
    Tank *tank = tank_create(lattice, (Cell){512, 512, 16}, BLOCK_AIR);
    tank_roughen(tank, &(Random){1}, 3, false);
    tank_flood(tank, (Cell){}, (Cell){511, 511, 5});
    for (int32_t i = 0; is_moving && i < 32 * 32; i++) {
        const Cell corner = {i % 32 * 16, i / 32 * 16, 6};
        tank_flood(tank, corner, (Cell){corner.x + 5, corner.y + 5, 7});
    }
    tank_start(tank, WATER_FLOW, 1);
    return tank;
}

static bool time_flow(Lattice lattice, const char *name) {
    enum { TICKS = 300 };
    Tank *tank = create_lake(lattice, true);
    PlainFlow plain = plain_flow_create(tank->spans, tank->water->flow);
    int steps[TICKS];
    double ours[TICKS];
    double theirs[TICKS];
    for (int i = 0; i < TICKS; i++) {
        ours[i] = seconds_to_run(tank, 1);
        steps[i] = flow_steps(tank->water->flow);
        ours[i] /= steps[i];
    }
    for (int i = 0; i < TICKS; i++) {
        const double start = clock_seconds();
        plain_flow_tick(&plain, steps[i]);
        theirs[i] = (clock_seconds() - start) / steps[i];
    }
    const double our = median_of(ours, TICKS);
    const double their = median_of(theirs, TICKS);
    Tank *lake = create_lake(lattice, false);
    tank_run(lake, 1);
    printf("flow on 512x512 %s: %.0f million span-steps a second, plain %.0f (%.1fx); at rest "
           "%.4f%%\n",
           name, 512 * 512 / our / 1e6, 512 * 512 / their / 1e6, their / our,
           100 * seconds_to_run(lake, TICKS) / TICKS / our);
    const bool matches = plain_flow_matches(&plain, tank->water->flow);
    plain_flow_free(&plain);
    tank_destroy(tank);
    tank_destroy(lake);
    return matches;
}

// A reservoir of a quarter of a walled 256 by 256 basin, half as deep as the world.
static Tank *create_dam_break(int32_t side) {
    Tank *tank = tank_create(LATTICE_HEX, (Cell){side, side, 64}, BLOCK_STONE);
    store_fill(tank->store, (Cell){0, 0, 8}, (Cell){side - 1, side - 1, 63}, BLOCK_AIR);
    store_fill(tank->store, (Cell){255, 0, 8}, (Cell){255, 255, 63}, BLOCK_STONE);
    store_fill(tank->store, (Cell){0, 255, 8}, (Cell){255, 255, 63}, BLOCK_STONE);
    store_fill(tank->store, (Cell){0, 0, 8}, (Cell){63, 254, 39}, BLOCK_WATER);
    tank_start(tank, WATER_BLOCKS, 1);
    return tank;
}

static bool time_blocks(void) {
    enum { TICKS = 300 };
    Tank *tank = create_dam_break(256);
    Tank *large = create_dam_break(1024);
    PlainBlocks plain = plain_blocks_create(tank->water);
    double our = 0;
    double in_large = 0;
    for (int i = 0; i < TICKS; i += 10) {
        our += seconds_to_run(tank, 10);
        in_large += seconds_to_run(large, 10);
    }
    const double start = clock_seconds();
    for (int i = 0; i < TICKS; i++) {
        plain_blocks_tick(&plain, i);
    }
    const double their = clock_seconds() - start;
    printf("block dam break in 256x256x64: %.2f ms a tick, plain %.2f (%.1fx); %lld of %lld blocks "
           "awake at the end\n",
           our / TICKS * 1e3, their / TICKS * 1e3, their / our,
           (long long)water_count_moving(tank->water), (long long)tank->water->block_count);
    printf("the same in 1024x1024x64: %.2fx the time\n", in_large / our);
    const bool matches = plain_blocks_match(&plain, tank->store);
    plain_blocks_free(&plain);
    tank_destroy(tank);
    tank_destroy(large);
    return matches;
}

int main(void) {
    if (!time_flow(LATTICE_SQUARE, "squares") || !time_flow(LATTICE_HEX, "hexagons") ||
        !time_blocks()) {
        fputs("the plain model gave another result\n", stderr);
        return 1;
    }
    return 0;
}
