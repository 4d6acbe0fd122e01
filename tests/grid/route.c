// Shortest routes, in a bare grid and in scenes.
#include "grid/route.h"
#include "base/random.h"
#include "grid/block_spans.h"
#include "sim/terrain/materials.h"
#include "support/support.h"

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
            assert_near(route_find(finder, (Cell){}, (Cell){i % SIDE, i / SIDE, 0}, nullptr),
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
    set(scene, "route.from", "2,2");
    assert_near(figure(scene, "/route/length"), 4, 1e-5);
    set(scene, "route.to", "1,4");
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

RUN_TESTS(CASE(routes_are_as_short_as_a_plain_search_finds),
          CASE(a_route_goes_through_doors_and_never_cuts_a_corner),
          CASE(no_route_is_near_any_length), CASE(a_route_on_hexagons_counts_steps))
