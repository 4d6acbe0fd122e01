// The physics of flowing water.
#include "sim/water/flow_state.h"
#include "support/plain_water.h"
#include "support/support.h"
#include "support/tank.h"

static const double PI = 3.14159265358979323846;

static double depth_at(const Tank *tank, int32_t x, int32_t y) {
    return (double)flow_volume_at(tank->water->flow, (Cell){x, y, 0}) / FLOW_UNIT;
}

static void pour(const Tank *tank, int32_t x, int32_t y, double depth) {
    water_pour(tank->water, (Cell){x, y, 0}, (int64_t)(depth * FLOW_UNIT));
}

static int64_t count_volume(const Tank *tank) {
    int64_t volume = 0;
    const Cell size = tank->store->size;
    for (int32_t i = 0; i < size.x * size.y; i++) {
        for (int32_t k = 0; k < spans_at(tank->spans, i % size.x, i / size.x).count; k++) {
            const int32_t own =
                flow_volume_at(tank->water->flow, (Cell){i % size.x, i / size.x, k});
            assert_true(own >= 0);
            volume += own;
        }
    }
    return volume;
}

TEST(it_matches_the_plain_model_bit_for_bit) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        Tank *tank =
            tank_create(seed % 2 ? LATTICE_HEX : LATTICE_SQUARE, (Cell){101, 43, 40}, BLOCK_AIR);
        tank_roughen(tank, &(Random){seed}, 6, seed >= 2);
        tank_flood(tank, (Cell){12, 10, 0}, (Cell){22, 20, 38});
        tank_start(tank, WATER_FLOW, seed);
        PlainFlow plain = plain_flow_create(tank->spans, tank->water->flow);
        for (int tick = 0; tick < 200; tick++) {
            tank_run(tank, 1);
            plain_flow_tick(&plain, flow_steps(tank->water->flow));
            assert_true(plain_flow_matches(&plain, tank->water->flow));
        }
        plain_flow_free(&plain);
        tank_destroy(tank);
    }
}

TEST(the_books_balance_exactly_at_every_tick) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        Tank *tank =
            tank_create(seed ? LATTICE_HEX : LATTICE_SQUARE, (Cell){40, 35, 20}, BLOCK_AIR);
        tank_roughen(tank, &(Random){seed}, 7, true);
        store_set(tank->store, (Cell){8, 8, 9}, (Block){BLOCK_SPRING, 0});
        store_fill(tank->store, (Cell){14, 14, 1}, (Cell){16, 16, 1}, BLOCK_DRAIN);
        tank_flood(tank, (Cell){10, 10, 0}, (Cell){25, 25, 15});
        tank->settings.rain = 3;
        tank->settings.edges = seed ? EDGES_OPEN : EDGES_SOLID;
        tank_start(tank, WATER_FLOW, seed);
        const int64_t start = count_volume(tank);
        for (int tick = 0; tick < 200; tick++) {
            tank_run(tank, 1);
            assert_int_equal(count_volume(tank), start + tank->water->added - tank->water->removed);
            assert_int_equal(count_volume(tank), water_volume(tank->water));
        }
        assert_true(tank->water->added > 0 && tank->water->removed > 0);
        tank_destroy(tank);
    }
}

TEST(a_lake_over_rough_ground_stays_as_it_is_and_sleeps) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        Tank *tank =
            tank_create(seed ? LATTICE_HEX : LATTICE_SQUARE, (Cell){70, 50, 12}, BLOCK_AIR);
        tank_roughen(tank, &(Random){seed}, 10, false);
        tank_flood(tank, (Cell){}, (Cell){69, 49, 6});
        tank_start(tank, WATER_FLOW, seed);
        PlainFlow before = plain_flow_create(tank->spans, tank->water->flow);
        for (int tick = 0; tick < 10; tick++) {
            tank_run(tank, 1);
            assert_true(plain_flow_matches(&before, tank->water->flow));
            assert_int_equal(water_count_moving(tank->water), 0);
        }
        plain_flow_free(&before);
        tank_destroy(tank);
    }
}

TEST(a_splash_comes_to_rest_level) {
    Tank *tank = tank_create(LATTICE_HEX, (Cell){14, 12, 12}, BLOCK_AIR);
    tank_flood(tank, (Cell){}, (Cell){6, 11, 3});
    tank_start(tank, WATER_FLOW, 1);
    tank_run(tank, 180 * 30);
    assert_int_equal(water_count_moving(tank->water), 0);
    assert_near(depth_at(tank, 0, 0), 2, 0.005);
    assert_near(depth_at(tank, 13, 11), 2, 0.005);
    tank_destroy(tank);
}

TEST(the_arms_of_a_u_bend_come_level) {
    static const struct {
        Lattice lattice;
        int32_t length, width, height; // of the pipe, of an arm and of the water in the first
    } BENDS[] = {{LATTICE_HEX, 5, 1, 12},
                 {LATTICE_SQUARE, 5, 1, 12},
                 {LATTICE_HEX, 12, 3, 30},
                 {LATTICE_SQUARE, 30, 2, 40},
                 {LATTICE_SQUARE, 1, 4, 9}};
    for (size_t i = 0; i < COUNT_OF(BENDS); i++) {
        const int32_t width = BENDS[i].width;
        const int32_t far = width + BENDS[i].length;
        Tank *tank = tank_create(BENDS[i].lattice, (Cell){far + width, 1, 44}, BLOCK_AIR);
        store_fill(tank->store, (Cell){width, 0, 1}, (Cell){far - 1, 0, 43}, BLOCK_STONE);
        tank_flood(tank, (Cell){}, (Cell){width - 1, 0, BENDS[i].height - 1});
        tank_start(tank, WATER_FLOW, 1);
        tank_run(tank, 120 * 30);
        assert_near(depth_at(tank, 0, 0), depth_at(tank, far, 0), 0.05);
        assert_near(depth_at(tank, far, 0),
                    (BENDS[i].height * width - BENDS[i].length) / (2.0 * width), 0.1);
        assert_int_equal(water_count_moving(tank->water), 0);
        tank_destroy(tank);
    }
}

static double sloshing_period(Lattice lattice, int32_t length, double depth) {
    enum { ROWS = 20, SWINGS = 2 };
    Tank *tank = tank_create(lattice, (Cell){length, ROWS, 20}, BLOCK_AIR);
    tank_start(tank, WATER_FLOW, 1);
    for (int32_t i = 0; i < length * ROWS; i++) {
        const Cell cell = {i % length, i / length, 0};
        pour(tank, cell.x, cell.y, depth * (1 + 0.1 * cos(PI * (cell.x + 0.5) / length)));
    }
    int64_t crossings[SWINGS + 1];
    for (int count = 0; count <= SWINGS; count++) {
        while ((depth_at(tank, 0, ROWS / 2) > depth) == (count % 2 == 0) && tank->tick < 9000) {
            tank_run(tank, 1);
        }
        crossings[count] = tank->tick;
    }
    tank_destroy(tank);
    return (double)(crossings[SWINGS] - crossings[0]) / 30 * 2 / SWINGS;
}

TEST(a_basin_sloshes_with_the_period_of_theory) {
    for (int i = 0; i < 4; i++) {
        const double depth = i % 2 ? 1 : 9;
        const double period = sloshing_period(i / 2 ? LATTICE_HEX : LATTICE_SQUARE, 40, depth);
        assert_near(period / (2 * 40 / sqrt(9.81 * depth)), 1, 0.05);
    }
}

TEST(the_root_of_a_draining_tanks_depth_falls_linearly) {
    for (int is_hex = 0; is_hex < 2; is_hex++) {
        // It stands on a plinth, and empties by a hole in its wall over an open edge.
        Tank *tank =
            tank_create(is_hex ? LATTICE_HEX : LATTICE_SQUARE, (Cell){16, 12, 30}, BLOCK_STONE);
        store_fill(tank->store, (Cell){1, 1, 4}, (Cell){12, 10, 29}, BLOCK_AIR);
        store_fill(tank->store, (Cell){13, 5, 4}, (Cell){13, 5, 4}, BLOCK_AIR);
        store_fill(tank->store, (Cell){14, 0, 1}, (Cell){15, 11, 29}, BLOCK_AIR);
        tank_flood(tank, (Cell){1, 1, 4}, (Cell){12, 10, 19});
        tank->settings.edges = EDGES_OPEN;
        tank_start(tank, WATER_FLOW, 1);
        double n = 0;
        double sums[5] = {}; // of t, r, t², r² and t × r
        while (depth_at(tank, 4, 5) > 1.5 && n < 600) {
            const double root = sqrt(depth_at(tank, 4, 5));
            const double terms[] = {n, root, n * n, root * root, n * root};
            for (int i = 0; i < 5; i++) {
                sums[i] += terms[i];
            }
            n++;
            tank_run(tank, 30);
        }
        const double covariance = n * sums[4] - sums[0] * sums[1];
        assert_in_range((int)n, 20, 599);
        assert_true(covariance * covariance / (n * sums[2] - sums[0] * sums[0]) /
                        (n * sums[3] - sums[1] * sums[1]) >=
                    0.99);
        tank_destroy(tank);
    }
}

// How far the crest lies from the middle, weighing the cells of a line by how high they stand.
static double crest_distance(const Tank *tank, Cell middle, int32_t dx, int32_t dy) {
    double moment = 0;
    double weight = 0;
    for (int32_t i = 1; middle.x + i * dx < 128 && middle.y + i * dy < 148; i++) {
        const double rise = fmax(depth_at(tank, middle.x + i * dx, middle.y + i * dy) - 2, 0);
        moment += rise * rise * i * hypot(dx, dy * HEX_ROW_PITCH);
        weight += rise * rise;
    }
    return moment / weight;
}

TEST(a_mounds_wave_on_hexagons_is_round) {
    const Cell middle = {64, 74, 0};
    Tank *tank = tank_create(LATTICE_HEX, (Cell){128, 148, 8}, BLOCK_AIR);
    tank_start(tank, WATER_FLOW, 1);
    for (int32_t i = 0; i < 128 * 148; i++) {
        const Cell cell = {i % 128, i / 128, 0};
        const double away =
            hypot(lattice_centre_x(LATTICE_HEX, cell) - lattice_centre_x(LATTICE_HEX, middle),
                  (cell.y - middle.y) * HEX_ROW_PITCH);
        pour(tank, cell.x, cell.y, 2 + 2 * exp(-away * away / 12));
    }
    tank_run(tank, 240);
    const double along_an_axis = crest_distance(tank, middle, 1, 0);
    assert_true(along_an_axis > 30);
    assert_near(crest_distance(tank, middle, 0, 2) / along_an_axis, 1, 0.05);
    tank_destroy(tank);
}

TEST(no_cap_holds_a_waterfall_back) {
    double passed[2];
    for (int i = 0; i < 2; i++) {
        Tank *tank = tank_create(LATTICE_SQUARE, (Cell){60, 1, 200}, BLOCK_AIR);
        store_fill(tank->store, (Cell){}, (Cell){29, 0, 99}, BLOCK_STONE);
        tank_flood(tank, (Cell){0, 0, 100}, (Cell){29, 0, i ? 179 : 104});
        tank_start(tank, WATER_FLOW, 1);
        tank_run(tank, 15);
        passed[i] = 0;
        for (int32_t x = 30; x < 60; x++) {
            passed[i] += depth_at(tank, x, 0);
        }
        tank_destroy(tank);
    }
    assert_true(passed[1] > 16 * passed[0]); // 16 times as deep, and faster too
}

static uint8_t *state_after_a_splash(Lattice lattice, bool has_caves, bool is_narrow) {
    Tank *tank = tank_create(lattice, (Cell){101, 43, 40}, BLOCK_AIR);
    tank_roughen(tank, &(Random){7}, 6, has_caves);
    tank_flood(tank, (Cell){12, 10, 0}, (Cell){22, 20, 38});
    tank_start(tank, WATER_FLOW, 1);
    tank->water->flow->keeps_vectors_narrow = is_narrow;
    tank_run(tank, 120);
    assert_true(water_count_moving(tank->water) > 1000);
    uint8_t *bytes = nullptr;
    flow_write(tank->water->flow, sink_to_array(&bytes));
    tank_destroy(tank);
    return bytes;
}

// Each lattice has a loop for spans with a roof, and one for those without.
TEST(narrow_vectors_give_the_same_bits_as_wide_ones) {
    for (Lattice lattice = LATTICE_SQUARE; lattice <= LATTICE_HEX; lattice++) {
        for (int has_caves = 0; has_caves < 2; has_caves++) {
            uint8_t *wide = state_after_a_splash(lattice, has_caves, false);
            uint8_t *narrow = state_after_a_splash(lattice, has_caves, true);
            assert_int_equal(arrlen(narrow), arrlen(wide));
            assert_true(memcmp(narrow, wide, arrlenu(wide)) == 0);
            arrfree(wide);
            arrfree(narrow);
        }
    }
}

RUN_TESTS(CASE(it_matches_the_plain_model_bit_for_bit),
          CASE(the_books_balance_exactly_at_every_tick),
          CASE(a_lake_over_rough_ground_stays_as_it_is_and_sleeps),
          CASE(a_splash_comes_to_rest_level), CASE(the_arms_of_a_u_bend_come_level),
          CASE(a_basin_sloshes_with_the_period_of_theory),
          CASE(the_root_of_a_draining_tanks_depth_falls_linearly),
          CASE(a_mounds_wave_on_hexagons_is_round), CASE(no_cap_holds_a_waterfall_back),
          CASE(narrow_vectors_give_the_same_bits_as_wide_ones))
