#include "base/random.h"
#include "grid/block_spans.h"
#include "grid/route.h"
#include "sim/terrain/materials.h"
#include "support.h"

TEST(neighbours_are_one_apart_and_mutual) {
    for (Lattice lattice = LATTICE_SQUARE; lattice <= LATTICE_HEX; lattice++) {
        for (int i = 0; i < 4 * lattice_sides(lattice); i++) {
            const Cell cell = {3, i % 4 - 2, 0};
            const Cell next = lattice_neighbour(lattice, cell, i / 4);
            const double x = lattice_centre_x(lattice, next);
            const double y = lattice_centre_y(lattice, next);
            assert_near(
                hypot(x - lattice_centre_x(lattice, cell), y - lattice_centre_y(lattice, cell)), 1,
                1e-6);
            assert_true(cell_equal(
                lattice_neighbour(lattice, next, lattice_opposite(lattice, i / 4)), cell));
            assert_true(cell_equal(lattice_cell_at(lattice, x + 0.3, y - 0.35), next));
        }
    }
    assert_near(lattice_centre_x(LATTICE_HEX, (Cell){0, 1, 0}) -
                    lattice_centre_x(LATTICE_HEX, (Cell){0}),
                0.5, 0);
}

static uint8_t *bytes_of(const BlockStore *store) {
    uint8_t *bytes = NULL;
    store_write(store, sink_to_array(&bytes));
    return bytes;
}

TEST(equal_blocks_write_equal_bytes_however_they_are_stored) {
    const Cell size = {40, 33, 35};
    BlockStore *filled = store_create(LATTICE_HEX, size);
    BlockStore *set = store_create(LATTICE_HEX, size);
    store_fill(filled, (Cell){0}, (Cell){39, 32, 34}, BLOCK_STONE);
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        store_set(set, (Cell){i % size.x, i / size.x % size.y, i / size.x / size.y},
                  (Block){BLOCK_STONE, 0});
    }
    for (size_t i = 0; i < store_chunk_count(filled); i++) {
        assert_null(filled->chunks[i].materials);
    }
    uint8_t *a = bytes_of(filled);
    uint8_t *b = bytes_of(set);
    assert_int_equal(arrlen(a), arrlen(b));
    assert_memory_equal(a, b, arrlenu(a));
    assert_int_equal(store_census(set, BLOCK_STONE, BLOCK_STONE).count, 40 * 33 * 35);
    arrfree(a);
    arrfree(b);
    store_destroy(filled);
    store_destroy(set);
}

TEST(an_edit_maps_old_spans_to_new) {
    BlockStore *store = store_create(LATTICE_SQUARE, (Cell){1, 1, 12});
    store_fill(store, (Cell){0}, (Cell){0, 0, 1}, BLOCK_STONE);
    store_fill(store, (Cell){0, 0, 8}, (Cell){0, 0, 8}, BLOCK_STONE);
    SpanMap *spans = block_spans_create(store);
    const SpanList column = spans_at(spans, 0, 0);
    assert_int_equal(column.count, 2);
    assert_int_equal(column.spans[0].floor, 2 * SPAN_UNIT);
    assert_int_equal(column.spans[0].ceiling, 8 * SPAN_UNIT);
    assert_int_equal(column.spans[1].ceiling, SPAN_SKY);
    ColumnEdit edit = {0};
    store_set(store, (Cell){0, 0, 3},
              (Block){BLOCK_STONE, 0}); // splits the cave; the larger part is above
    spans_refresh(spans, &edit);
    assert_int_equal(edit.successors[0], 1);
    assert_int_equal(edit.successors[1], 2);
    store_set(store, (Cell){0, 0, 2}, (Block){BLOCK_STONE, 0}); // fills the lowest
    spans_refresh(spans, &edit);
    assert_memory_equal(edit.successors, ((int16_t[]){0, 0, 1}), sizeof(int16_t[3]));
    spans_destroy(spans);
    store_destroy(store);
}

TEST(a_ray_does_not_slip_between_diagonal_blocks) {
    BlockStore *store = store_create(LATTICE_SQUARE, (Cell){3, 3, 2});
    SpanMap *spans = block_spans_create(store);
    const SpanRay ray = {.from = {0.5, 0.5, 0.5}, .along = {2, 2, 0}};
    assert_near(spans_cast(spans, &ray), 1, 0);
    store_set(store, (Cell){1, 0, 0}, (Block){BLOCK_STONE, 0});
    store_set(store, (Cell){0, 1, 0}, (Block){BLOCK_STONE, 0});
    spans_forget(spans);
    assert_near(spans_cast(spans, &ray), 0.25, 1e-6);
    assert_near(spans_cast(spans, &(SpanRay){.from = {0.5, 0.5, 0.5}, .along = {0, 0, -2}}), 0.25,
                1e-6);
    spans_destroy(spans);
    store_destroy(store);
}

enum { SIDE = 24 };

// Relaxes every move until nothing improves.
static void plain_distances(bool open[SIDE][SIDE], double distances[SIDE][SIDE]) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        distances[i / SIDE][i % SIDE] = i ? INFINITY : 0;
    }
    for (bool improved = true; improved;) {
        improved = false;
        for (int i = 0; i < 9 * SIDE * SIDE; i++) {
            const int x = i / 9 % SIDE;
            const int y = i / 9 / SIDE;
            const int to_x = x + i % 3 - 1;
            const int to_y = y + i / 3 % 3 - 1;
            if (cell_within((Cell){to_x, to_y, 0}, (Cell){SIDE, SIDE, 1}) && open[to_y][to_x] &&
                open[y][to_x] && open[to_y][x] &&
                distances[y][x] + hypot(to_x - x, to_y - y) < distances[to_y][to_x] - 1e-9) {
                distances[to_y][to_x] = distances[y][x] + hypot(to_x - x, to_y - y);
                improved = true;
            }
        }
    }
}

TEST(routes_are_as_short_as_a_plain_search_finds) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Random random = {seed};
        BlockStore *store = store_create(LATTICE_SQUARE, (Cell){SIDE, SIDE, 3});
        bool open[SIDE][SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            const Cell cell = {i % SIDE, i / SIDE, 0};
            open[cell.y][cell.x] = i == 0 || random_chance(&random, 0.75F);
            store_fill(store, cell, cell_raised(cell, 2),
                       open[cell.y][cell.x] ? BLOCK_AIR : BLOCK_STONE);
        }
        double wanted[SIDE][SIDE];
        plain_distances(open, wanted);
        SpanMap *spans = block_spans_create(store);
        RouteFinder *finder =
            route_finder_create(spans, (Gait){SPAN_UNIT, SPAN_UNIT, SPAN_UNIT, true});
        for (int i = 0; i < SIDE * SIDE; i += 7) {
            const double distance = wanted[i / SIDE][i % SIDE];
            assert_near(route_find(finder, (Cell){0}, (Cell){i % SIDE, i / SIDE, 0}, NULL),
                        isinf(distance) ? -1 : distance, 1e-4);
        }
        route_finder_destroy(finder);
        spans_destroy(spans);
        store_destroy(store);
    }
}

TEST(a_route_goes_through_doors_and_never_cuts_a_corner) {
    write_text("map.txt", "#######\n#..+..#\n#..####\n#######\n#.#####\n");
    Scene *scene = open_scene("map.txt", "route.from=1,2 route.to=5,1");
    assert_near(figure(scene, "/route/length"), M_SQRT2 + 3, 1e-5);
    scene_submit(scene, &(Command){COMMAND_SET, .key = "route.from", .value = "2,2"});
    assert_near(figure(scene, "/route/length"), 4, 1e-5);
    scene_submit(scene, &(Command){COMMAND_SET, .key = "route.to", .value = "1,4"});
    assert_true(isnan(figure(scene, "/route/length")));
    scene_destroy(scene);
    assert_contains(refusal_of("map.txt", "route.from=7,0"), "outside");
}

TEST(no_route_is_near_any_length) {
    Scene *scene = open_scene(write_text("apart.txt", "#####\n#<#>#\n#####\n"), "route.show=on");
    assert_false(is_near(figure(scene, "/route/length"), 2, INFINITY));
    scene_destroy(scene);
}

TEST(a_route_on_hexagons_counts_steps) {
    Scene *scene = open_scene("water-blocks", "ground.terrain=empty route.from=2,2 route.to=9,8");
    assert_near(figure(scene, "/route/length"), 10, 1e-6);
    scene_destroy(scene);
}

RUN_TESTS(CASE(neighbours_are_one_apart_and_mutual),
          CASE(equal_blocks_write_equal_bytes_however_they_are_stored),
          CASE(an_edit_maps_old_spans_to_new), CASE(a_ray_does_not_slip_between_diagonal_blocks),
          CASE(routes_are_as_short_as_a_plain_search_finds),
          CASE(a_route_goes_through_doors_and_never_cuts_a_corner),
          CASE(no_route_is_near_any_length), CASE(a_route_on_hexagons_counts_steps))
