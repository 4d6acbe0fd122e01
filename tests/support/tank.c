#include "support/tank.h"

#include <stdio.h>

#include "base/memory.h"
#include "grid/block_spans.h"

Tank *tank_create(Lattice lattice, Cell size, uint8_t material) {
    Tank *tank = NEW(Tank);
    tank->store = store_create(lattice, size);
    tank->spans = block_spans_create(tank->store);
    params_init(&WATER_PARAMS, &tank->settings);
    store_fill(tank->store, (Cell){}, (Cell){size.x - 1, size.y - 1, size.z - 1}, material);
    return tank;
}

void tank_destroy(Tank *tank) {
    water_destroy(tank->water);
    spans_destroy(tank->spans);
    store_destroy(tank->store);
    free(tank);
}

void tank_roughen(Tank *tank, Random *random, int32_t height, bool has_caves) {
    const Cell size = tank->store->size;
    for (int32_t i = 0; i < size.x * size.y; i++) {
        for (int32_t z = random_below(random, height); z >= 0; z--) {
            if (!has_caves || random_below(random, 3) > 0) {
                store_set(tank->store, (Cell){i % size.x, i / size.x, z}, (Block){BLOCK_STONE, 0});
            }
        }
    }
}

void tank_flood(Tank *tank, Cell low, Cell high) {
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                if (store_material(tank->store, (Cell){x, y, z}) == BLOCK_AIR) {
                    store_set(tank->store, (Cell){x, y, z}, (Block){BLOCK_WATER, 0});
                }
            }
        }
    }
}

static void require(bool is_good, const Error *error) {
    if (!is_good) {
        fprintf(stderr, "%s\n", error->message);
        abort();
    }
}

void tank_start(Tank *tank, WaterModel model, uint64_t seed) {
    Error error;
    tank->water =
        water_create(&tank->settings, tank->spans, tank->store, BLOCK_BUILT_IN_COUNT, seed);
    water_take_stock(tank->water);
    require(model != WATER_FLOW || water_start_flowing(tank->water, &error), &error);
}

void tank_run(Tank *tank, int ticks) {
    Error error;
    for (int i = 0; i < ticks; i++) {
        water_tick_blocks(tank->water, tank->tick++);
        require(water_tick_flow(tank->water, &error), &error);
    }
}
