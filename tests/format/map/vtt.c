// Universal VTT files, and the snapping of their lines to the grid.
#include "format/map/vtt.h"
#include "base/random.h"
#include "format/map/map_shapes.h"
#include "format/map/vtt_walls.h"
#include "support/dungeons.h"

static bool is_inside(const Point *corners, int count, Point point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        const Point a = corners[i];
        const Point b = corners[(i + 1) % count];
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside;
}

// Corners often lie on the cells' middles and edges, where rounding could leave a gap.
TEST(an_outline_parts_every_cell_inside_it_from_every_cell_outside) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        Point corners[7];
        for (int i = 0; i < 7; i++) {
            corners[i] = (Point){random_below(&random, 28) / 2.0 - 1,
                                 random_below(&random, 28) / 2.0 - 1, 0};
        }
        Error error;
        Snapper snapper = {dungeon_create(12, 12, 1, &error)};
        Dungeon *dungeon = snapper.dungeon;
        FOR_EACH_STORED_CELL(dungeon, cell) {
            map_set_ground(dungeon, cell,
                           cell_within(cell, dungeon->size) ? GROUND_FLOOR : GROUND_ROCK);
        }
        for (int i = 0; i < 7; i++) {
            snap_line(&snapper, corners[i], corners[(i + 1) % 7], EDGE_WALL);
        }
        snap_solid(&snapper, corners, 7);
        FOR_EACH_STORED_CELL(dungeon, cell) {
            const Point middle = {cell.x + 0.5 - 1.414e-4, cell.y + 0.5 - 1.732e-4, 0};
            for (int side = 0; side < SQUARE_SIDES && cell_within(cell, dungeon->size); side++) {
                const Cell next = cell_beside(cell, side);
                assert_int_equal(dungeon_is_floor(dungeon, cell), !is_inside(corners, 7, middle));
                if (cell_within(next, dungeon->size) &&
                    dungeon_is_floor(dungeon, cell) != dungeon_is_floor(dungeon, next)) {
                    assert_int_equal(dungeon_edge(dungeon, cell, side), EDGE_WALL);
                }
            }
        }
        dungeon_destroy(dungeon);
    }
}

#define AT(x, y) "{\"x\": " #x ", \"y\": " #y "}"
#define START                                                                                      \
    "{\"resolution\": {\"map_origin\": " AT(10, 20) ", \"map_size\": " AT(                         \
        6, 4) "}, \"line_of_sight\": ["

TEST(walls_doors_and_lights_off_the_grid_are_snapped_to_it) {
    static const char FILE_TEXT[] =
        START "[" AT(10.9, 21.2) "," AT(30, 20.8) "," AT(30, 23.1) "," AT(11.1, 22.9) "," AT(
            10.9,
            21.2) "],"
                  "[" AT(13.1, 21) "," AT(13.1, 22.6) "], [" AT(15, 20.9) "," AT(
                      15,
                      23.1) "]],"
                            "\"portals\": [{\"closed\": true, \"bounds\": [" AT(13.1, 22.6) "," AT(
                                13.1, 22.9) "]}],"
                                            "\"lights\": [{\"position\": " AT(
                                                11.2,
                                                21.5) "}, {\"position\": " AT(90,
                                                                              90) "}], \"image\": "
                                                                                  "\"AAAA\"}";
    check_map("a.uvtt", FILE_TEXT, "", "######/#....#/#....#/######/", 1);
    Scene *scene = open_scene(write_text("a.df2vtt", FILE_TEXT), PLAIN);
    const Dungeon *dungeon = dungeon_of(scene);
    assert_true(dungeon_has_thin_wall(dungeon, (Cell){3, 1, 0}, SIDE_LEFT));
    FOR_EACH_STORED_CELL(dungeon, cell) {
        assert_int_equal(dungeon_get(dungeon, cell).marks & MARK_TORCHES,
                         cell.x == 1 && cell.y == 1 ? 1 << SIDE_LEFT : 0);
    }
    assert_contains(scene_take_notice(scene).text, "lights that are near no wall (1)");
    scene_destroy(scene);
    check_map("a.dd2vtt", START "[" AT(12, 20) "," AT(12, 23) "]]}", "",
              "....../....../....../....../", 0);
    assert_contains(refusal_of(write_text("a.dd2vtt", START "[{\"x\": 1}]]}"), ""),
                    "line_of_sight[0]");
}

TEST(a_maze_that_is_written_opens_with_the_same_walls_and_doors) {
    for (int seed = 0; seed < 10; seed++) {
        Scene *scene = open_scene("maze", "seed=%d dungeon.size=21,17 dungeon.rooms=0", seed);
        const Dungeon *before = dungeon_of(scene);
        uint8_t *bytes = nullptr;
        vtt_write(before, 0, nullptr, 20, (Bytes){(const uint8_t *)"picture", 7},
                  sink_to_array(&bytes));
        Scene *copy = open_scene(write_bytes("own.dd2vtt", bytes, arrlenu(bytes)), PLAIN);
        FOR_EACH_STORED_CELL(before, cell) {
            assert_int_equal(dungeon_is_floor(dungeon_of(copy), cell),
                             dungeon_is_floor(before, cell));
            assert_int_equal(dungeon_ways(dungeon_of(copy), cell), dungeon_ways(before, cell));
        }
        assert_int_equal(figure(copy, "/dungeon/doors"), figure(scene, "/dungeon/doors"));
        arrfree(bytes);
        scene_destroy(copy);
        scene_destroy(scene);
    }
}

static double length_of_walls(const Dungeon *dungeon) {
    double length = 0;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
            const Cell end = cell_beside(cell, side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN);
            if (dungeon_edge(dungeon, cell, side) & EDGE_WALL) {
                length += point_length(
                    point_sub(dungeon_corner(dungeon, end), dungeon_corner(dungeon, cell)));
            }
        }
    }
    return length;
}

TEST(chains_cover_every_wall_and_none_ends_where_another_starts) {
    static const char *const STYLES[] = {"dungeon", "maze", "caves"};
    for (int seed = 0; seed < 30; seed++) {
        Scene *scene = open_scene(STYLES[seed % 3], "seed=%d", seed);
        const Doorway *doors = nullptr;
        const Dungeon *shown = dungeon_show(dungeon_ground(scene), PURPOSE_TABLETOP, &doors);
        Point **chains = vtt_wall_chains(shown, 0, doors);
        double length = 0;
        for (ptrdiff_t i = 0; i < arrlen(chains); i++) {
            for (ptrdiff_t k = 1; k < arrlen(chains[i]); k++) {
                const double step = point_length(point_sub(chains[i][k], chains[i][k - 1]));
                assert_true(step > 0.01);
                length += step;
            }
            for (ptrdiff_t k = 0; k < arrlen(chains); k++) {
                assert_true(k == i ||
                            point_length(point_sub(arrlast(chains[i]), chains[k][0])) > 0);
            }
        }
        assert_near(length, length_of_walls(shown), 1e-6);
        for (ptrdiff_t i = 0; i < arrlen(chains); i++) {
            arrfree(chains[i]);
        }
        arrfree(chains);
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(an_outline_parts_every_cell_inside_it_from_every_cell_outside),
          CASE(walls_doors_and_lights_off_the_grid_are_snapped_to_it),
          CASE(a_maze_that_is_written_opens_with_the_same_walls_and_doors),
          CASE(chains_cover_every_wall_and_none_ends_where_another_starts))
