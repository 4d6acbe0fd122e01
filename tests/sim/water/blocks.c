// The rule of water and sand as blocks.
#include "sim/water/logic_turn.h"
#include "support/plain_water.h"
#include "support/support.h"
#include "support/tank.h"

static const Cell MIDDLE = {3, 3, 1};

static void put(const Tank *tank, Cell cell, uint8_t material, uint8_t pressure) {
    store_set(tank->store, cell, (Block){material, pressure});
}

static void run(Tank *tank, uint64_t seed, int ticks) {
    tank_start(tank, WATER_BLOCKS, seed);
    tank_run(tank, ticks);
}

static Cell beside(int side) {
    return lattice_neighbour(LATTICE_HEX, MIDDLE, side);
}

static bool is_water(const Tank *tank, Cell cell) {
    return store_get(tank->store, cell).material == BLOCK_WATER;
}

TEST(it_falls_one_block_a_tick_and_loses_its_pressure) {
    Tank *tank = tank_create(LATTICE_HEX, (Cell){7, 7, 70}, BLOCK_AIR);
    put(tank, (Cell){3, 3, 69}, BLOCK_WATER, 9);
    run(tank, 1, 45); // through a chunk's floor, too
    assert_true(is_water(tank, (Cell){3, 3, 24}));
    assert_int_equal(store_get(tank->store, (Cell){3, 3, 24}).pressure, 0);
    tank_destroy(tank);
}

// Counts, over many seeds, where a block goes that has air on some sides. Stone holds the given
// pressures behind it, so that they stay as they are.
static void count_moves(unsigned air_sides, const uint8_t pressures[HEX_SIDES],
                        int counts[HEX_SIDES]) {
    memset(counts, 0, HEX_SIDES * sizeof *counts);
    for (uint64_t seed = 0; seed < 600; seed++) {
        Tank *tank = tank_create(LATTICE_HEX, (Cell){7, 7, 3}, BLOCK_STONE);
        put(tank, MIDDLE, BLOCK_WATER, 5);
        for (int side = 0; side < HEX_SIDES; side++) {
            put(tank, beside(side), air_sides >> side & 1 ? BLOCK_AIR : BLOCK_STONE,
                pressures[side]);
        }
        run(tank, seed, 1);
        assert_false(is_water(tank, MIDDLE)); // it moved, and did not act again
        for (int side = 0; side < HEX_SIDES; side++) {
            counts[side] +=
                is_water(tank, beside(side)) && store_get(tank->store, beside(side)).pressure == 0;
        }
        tank_destroy(tank);
    }
}

TEST(it_is_pushed_from_the_opposite_side) {
    int counts[HEX_SIDES];
    count_moves(0x07, (uint8_t[]){0, 0, 0, 2, 7, 0}, counts);
    assert_int_equal(counts[1], 600);
}

TEST(tied_pressures_are_chosen_between_at_random) {
    int counts[HEX_SIDES];
    count_moves(0x07, (uint8_t[]){0, 0, 0, 4, 1, 4}, counts);
    assert_int_equal(counts[0] + counts[2], 600);
    assert_in_range(counts[0], 250, 350);
}

TEST(with_no_pressure_every_air_side_is_as_likely) {
    int counts[HEX_SIDES];
    count_moves(0x3F, (uint8_t[HEX_SIDES]){}, counts);
    for (int side = 0; side < HEX_SIDES; side++) {
        assert_in_range(counts[side], 65, 135);
    }
}

static void assert_asleep(const Tank *tank, uint8_t material) {
    const Cell size = tank->store->size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const Cell cell = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        const Activity *activity =
            tank->water->host->activities[store_chunk_index(tank->store, chunk_of(cell))];
        if (store_material(tank->store, cell) == material) {
            assert_false(activity->awake[index_in_chunk(cell) / CHUNK_SIZE] >> cell.x & 1);
        }
    }
}

TEST(pressure_grows_with_depth_up_to_its_limit_and_then_all_sleeps) {
    Tank *tank = tank_create(LATTICE_HEX, (Cell){1, 1, 80}, BLOCK_WATER);
    put(tank, (Cell){0, 0, 79}, BLOCK_WATER, 20);
    run(tank, 1, 100);
    for (int32_t depth = 0; depth < 80; depth++) {
        assert_int_equal(store_get(tank->store, (Cell){0, 0, 79 - depth}).pressure, MIN(depth, 63));
    }
    assert_int_equal(water_count_moving(tank->water), 0);
    assert_asleep(tank, BLOCK_WATER);
    tank_destroy(tank);
}

TEST(under_a_solid_it_takes_the_highest_pressure_beside_it) {
    Tank *tank = tank_create(LATTICE_HEX, (Cell){7, 7, 6}, BLOCK_STONE);
    put(tank, MIDDLE, BLOCK_WATER, 0);
    store_fill(tank->store, beside(0), cell_raised(beside(0), 4), BLOCK_WATER);
    put(tank, (Cell){0, 0, 1}, BLOCK_WATER, 9);
    run(tank, 1, 10);
    assert_int_equal(store_get(tank->store, MIDDLE).pressure, 4);
    assert_int_equal(store_get(tank->store, (Cell){0, 0, 1}).pressure, 0);
    tank_destroy(tank);
}

TEST(a_heap_spreads_with_no_drift_and_no_favoured_axis) {
    double drift[2] = {};
    double spread[2] = {};
    double count = 0;
    const Cell centre = {31, 32, 0}; // on a corner of four chunks
    for (uint64_t seed = 0; seed < 300; seed++) {
        Tank *tank = tank_create(LATTICE_HEX, (Cell){64, 64, 16}, BLOCK_AIR);
        for (int side = -1; side < HEX_SIDES; side++) {
            const Cell foot = side < 0 ? centre : lattice_neighbour(LATTICE_HEX, centre, side);
            store_fill(tank->store, foot, cell_raised(foot, 15), BLOCK_WATER);
        }
        run(tank, seed, 25);
        for (int32_t i = 0; i < 64 * 64 * 16; i++) {
            const Cell cell = {i % 64, i / 64 % 64, i / 4096};
            const double offset[2] = {lattice_centre_x(LATTICE_HEX, cell) -
                                          lattice_centre_x(LATTICE_HEX, centre),
                                      (cell.y - centre.y) * HEX_ROW_PITCH};
            for (int axis = 0; axis < 2 && is_water(tank, cell); axis++) {
                drift[axis] += offset[axis];
                spread[axis] += offset[axis] * offset[axis];
                count += 0.5;
            }
        }
        tank_destroy(tank);
    }
    assert_near(count, 300 * 7 * 16, 0);
    assert_true(spread[0] / count > 9);
    assert_near(drift[0] / count, 0, 0.08);
    assert_near(drift[1] / count, 0, 0.08);
    assert_near(spread[0] / spread[1], 1, 0.04);
}

TEST(only_springs_drains_and_open_edges_change_the_volume) {
    for (int is_open = 0; is_open < 2; is_open++) {
        Scene *scene = open_scene("water-blocks", "water.edges=%s", is_open ? "open" : "solid");
        const double start = figure(scene, "/water/volume");
        advance(scene, 700);
        // Reading the state back counts the blocks afresh.
        uint8_t *bytes = state_of(scene);
        Error error;
        assert_true(scene_read(scene, (Bytes){bytes, arrlenu(bytes)}, &error));
        assert_true(figure(scene, "/water/added") > 0);
        assert_true(figure(scene, "/water/removed") > (is_open ? 300 : 0));
        assert_int_equal(figure(scene, "/water/volume"),
                         start + figure(scene, "/water/added") - figure(scene, "/water/removed"));
        arrfree(bytes);
        scene_destroy(scene);
    }
}

TEST(it_never_rises_on_the_far_side_of_a_bend) {
    Scene *scene =
        open_scene("water-blocks", "ground.terrain=empty ground.size=7,3,12 "
                                   "water.gauges=1,1,1;5,1,1;6,0,11 ground.fill=0,0,0,6,2,9,stone;"
                                   "1,1,1,5,1,1,air;5,1,1,5,1,9,air;1,1,1,1,1,9,water");
    advance(scene, 300);
    assert_int_equal(figure(scene, "/water/gauges/0"), 6);
    assert_int_equal(figure(scene, "/water/gauges/1"), 2);
    assert_int_equal(figure(scene, "/water/gauges/2"), 10); // a dry span gives its floor
    scene_destroy(scene);
}

TEST(sand_sinks_in_water_and_slides_into_a_heap) {
    Tank *tank = tank_create(LATTICE_HEX, (Cell){15, 15, 24}, BLOCK_AIR);
    store_fill(tank->store, (Cell){}, (Cell){14, 14, 3}, BLOCK_WATER);
    store_fill(tank->store, (Cell){7, 7, 8}, (Cell){7, 7, 23}, BLOCK_SAND);
    run(tank, 1, 100);
    const BlockCensus sand = store_census(tank->store, BLOCK_SAND, BLOCK_SAND);
    assert_int_equal(sand.count, 16);
    assert_int_equal(sand.low.z, 0);
    assert_in_range(sand.high.z, 1, 2);
    assert_int_equal(store_census(tank->store, BLOCK_WATER, BLOCK_WATER).count, 15 * 15 * 4);
    assert_asleep(tank, BLOCK_SAND);
    tank_destroy(tank);
}

TEST(it_matches_a_scan_of_every_block) {
    static const uint8_t MATERIALS[] = {BLOCK_WATER, BLOCK_SAND, BLOCK_SPRING, BLOCK_DRAIN};
    for (uint64_t seed = 0; seed < 4; seed++) {
        Tank *tank =
            tank_create(seed % 2 ? LATTICE_HEX : LATTICE_SQUARE, (Cell){41, 99, 38}, BLOCK_AIR);
        Random random = {seed};
        tank_roughen(tank, &random, 8, true);
        tank_flood(tank, (Cell){20, 20, 0}, (Cell){40, 70, 36});
        for (int i = 0; i < 400; i++) {
            Cell cell = {random_below(&random, 41), 0, 0};
            cell.y = random_below(&random, 99);
            cell.z = random_below(&random, 38);
            put(tank, cell, MATERIALS[i % 4], 0);
        }
        tank->settings.edges = seed < 2 ? EDGES_SOLID : EDGES_OPEN;
        tank_start(tank, WATER_BLOCKS, seed);
        PlainBlocks plain = plain_blocks_create(tank->water);
        for (int tick = 0; tick < 50; tick++) {
            tank_run(tank, 1);
            plain_blocks_tick(&plain, tick);
            assert_true(tick % 7 != 0 || plain_blocks_match(&plain, tank->store));
        }
        plain_blocks_free(&plain);
        tank_destroy(tank);
    }
}

RUN_TESTS(CASE(it_falls_one_block_a_tick_and_loses_its_pressure),
          CASE(it_is_pushed_from_the_opposite_side),
          CASE(tied_pressures_are_chosen_between_at_random),
          CASE(with_no_pressure_every_air_side_is_as_likely),
          CASE(pressure_grows_with_depth_up_to_its_limit_and_then_all_sleeps),
          CASE(under_a_solid_it_takes_the_highest_pressure_beside_it),
          CASE(a_heap_spreads_with_no_drift_and_no_favoured_axis),
          CASE(only_springs_drains_and_open_edges_change_the_volume),
          CASE(it_never_rises_on_the_far_side_of_a_bend),
          CASE(sand_sinks_in_water_and_slides_into_a_heap), CASE(it_matches_a_scan_of_every_block))
