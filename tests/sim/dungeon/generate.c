// What holds of every dungeon that is generated.
#include "base/random.h"
#include "sim/dungeon/room_graph.h"
#include "support/dungeons.h"

static const char *const STYLES[] = {"dungeon", "maze", "caves"};

TEST(pillars_stand_on_corners_and_free_ends_only) {
    static const bool WANTED[16] = {[1] = true, [2] = true, [4] = true, [8] = true,
                                    [3] = true, [6] = true, [9] = true, [12] = true};
    Error error;
    for (int mask = 0; mask < 16; mask++) {
        Dungeon *dungeon = dungeon_create(2, 2, 1, &error);
        dungeon_set_edge(dungeon, (Cell){0, 0, 0}, SIDE_RIGHT, mask & 1 ? EDGE_WALL : DOOR_PLAIN);
        dungeon_set_edge(dungeon, (Cell){1, 0, 0}, SIDE_DOWN, (Edge)(mask & 2 ? EDGE_WALL : 0));
        dungeon_set_edge(dungeon, (Cell){1, 1, 0}, SIDE_LEFT, (Edge)(mask & 4 ? EDGE_WALL : 0));
        dungeon_set_edge(dungeon, (Cell){0, 1, 0}, SIDE_UP, (Edge)(mask & 8 ? EDGE_WALL : 0));
        assert_int_equal(dungeon_joint(dungeon, (Cell){1, 1, 0}, false), mask);
        assert_int_equal(joint_has_pillar((LinkMask)mask), WANTED[mask]);
        assert_int_equal(dungeon_joint(dungeon, (Cell){0, 0, 0}, false),
                         0); // nothing links outside
        dungeon_destroy(dungeon);
    }
}

// The cell across a side, on the next storey where a staircase leads there; x is -1 if barred.
static Cell step_from(const Dungeon *dungeon, Cell cell, int side, unsigned keys) {
    const Cell next = cell_beside(cell, side);
    const int key = edge_key(dungeon_edge(dungeon, cell, side));
    if (dungeon_climbs(dungeon, cell, side)) {
        return cell_raised(next, -1);
    }
    if (dungeon_climbs(dungeon, cell_raised(next, 1), side_opposite(side))) {
        return cell_raised(next, 1);
    }
    return dungeon_leads_on(dungeon, cell, side) && (key == 0 || keys >> key & 1)
               ? next
               : (Cell){-1, 0, 0};
}

// Explores from the entrance with these keys. Returns the cells reached, and adds the keys found.
static int64_t explore(const Dungeon *dungeon, unsigned *keys) {
    bool *seen = NEW_ARRAY(bool, dungeon_level_area(dungeon) * (size_t)dungeon->size.z);
    Cell *cells = NULL;
    arrput(cells, dungeon->entrance);
    seen[dungeon_cell(dungeon, dungeon->entrance) - dungeon->cells] = true;
    const unsigned held = *keys;
    for (ptrdiff_t i = 0; i < arrlen(cells); i++) {
        const uint8_t feature = dungeon_cell(dungeon, cells[i])->feature;
        *keys |= feature >= FEATURE_KEY ? 1U << (feature - FEATURE_KEY + 1) : 0;
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const Cell next = step_from(dungeon, cells[i], side, held);
            if (next.x >= 0 && !seen[dungeon_cell(dungeon, next) - dungeon->cells]) {
                seen[dungeon_cell(dungeon, next) - dungeon->cells] = true;
                arrput(cells, next);
            }
        }
    }
    const int64_t count = arrlen(cells);
    arrfree(cells);
    free(seen);
    return count;
}

// Returns the keys of its locks.
static unsigned check_cell(const Dungeon *dungeon, Cell cell) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    const bool is_floor = ground_is_floor(here.ground);
    assert_true(is_floor || (!here.feature && !here.marks));
    assert_true(!(here.marks & MARK_COLUMN) || dungeon_joint(dungeon, cell, false) == 0);
    assert_int_equal(here.ground == GROUND_STAIR,
                     dungeon_get(dungeon, cell_raised(cell, -1)).ground == GROUND_SHAFT);
    unsigned locks = 0;
    for (int side = 0; is_floor && side < SQUARE_SIDES; side++) {
        const Edge edge = dungeon_edge(dungeon, cell, side);
        assert_true((edge & EDGE_WALL) ||
                    dungeon_get(dungeon, cell_beside(cell, side)).ground != GROUND_ROCK);
        assert_true(!(here.marks >> side & 1) || (edge & EDGE_WALL));
        if (edge_door(edge) != DOOR_NONE) {
            assert_true(dungeon_leads_on(dungeon, cell, side));
            assert_int_equal(here.height, 0);
            assert_true(here.feature == FEATURE_NONE || here.feature == FEATURE_WAY_UP ||
                        here.feature == FEATURE_WAY_DOWN);
            locks |= edge_key(edge) ? 1U << edge_key(edge) : 0;
        }
    }
    return locks;
}

static void check_dungeon(Scene *scene) {
    const Dungeon *dungeon = dungeon_of(scene);
    const Cell size = dungeon->size;
    unsigned locks = 0;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        locks |= check_cell(dungeon, (Cell){i % size.x, i / size.x % size.y, i / size.x / size.y});
    }
    unsigned keys = 0;
    for (int key = 1; locks >> key & 1;
         key++) { // each lies before its own lock and every later one
        unsigned found = keys;
        explore(dungeon, &found);
        assert_true(found >> key & 1);
        keys |= 1U << key;
    }
    assert_int_equal(keys, locks);
    assert_int_equal(explore(dungeon, &keys), figure(scene, "/dungeon/floor_cells"));
    assert_int_equal(figure(scene, "/dungeon/regions"), 1);
    assert_int_equal(dungeon->entrance.z, 0);
    assert_int_equal(dungeon->exit.z, size.z - 1);
    assert_false(cell_equal(dungeon->entrance, dungeon->exit));
    assert_true(figure(scene, "/dungeon/main_route") >= 1);
    assert_true(figure(scene, "/dungeon/loops") >= 0);
}

TEST(every_seed_and_size_gives_a_sound_dungeon) {
    for (uint64_t seed = 0; seed < 1500; seed++) {
        Random random = {seed};
        int32_t draws[8];
        for (size_t i = 0; i < COUNT_OF(draws); i++) {
            draws[i] = random_below(&random, 1001);
        }
        const int32_t reach = seed % 2 ? 6 : 60;
        Scene *scene = open_scene(
            STYLES[seed % 3],
            "seed=%d dungeon.size=%d,%d dungeon.levels=%d dungeon.room_size=%d dungeon.rooms=%g "
            "dungeon.loops=%g dungeon.dead_ends=%g dungeon.locks=%d dungeon.props=1",
            (int)seed, 9 + draws[0] % reach, 9 + draws[1] % reach, 1 + draws[2] % 4,
            3 + draws[3] % 14, draws[4] % 5 / 4.0, draws[5] % 5 / 4.0, draws[6] % 3 / 2.0,
            draws[7] % 7);
        check_dungeon(scene);
        scene_destroy(scene);
    }
}

TEST(long_thin_and_large_dungeons_are_sound) {
    static const char *const SIZES[] = {"4096,9", "9,4096", "300,300"};
    for (size_t i = 0; i < 9; i++) {
        Scene *scene = open_scene(STYLES[i % 3], "dungeon.size=%s dungeon.levels=2", SIZES[i / 3]);
        check_dungeon(scene);
        scene_destroy(scene);
    }
}

TEST(the_entrance_and_the_exit_are_far_apart) {
    for (int seed = 0; seed < 60; seed++) {
        Scene *scene = open_scene(STYLES[seed % 3], "seed=%d dungeon.size=50,50", seed);
        assert_true(figure(scene, "/dungeon/main_route") > 40);
        scene_destroy(scene);
    }
}

TEST(loops_and_dead_ends_follow_their_shares) {
    Scene *tree = open_scene("dungeon", "dungeon.size=120,120 dungeon.loops=0 dungeon.dead_ends=0");
    Scene *rich =
        open_scene("dungeon", "dungeon.size=120,120 dungeon.loops=0.4 dungeon.dead_ends=1");
    Scene *perfect = open_scene("maze", "dungeon.loops=0");
    Scene *braided = open_scene("maze", "dungeon.loops=1");
    assert_int_equal(figure(tree, "/dungeon/loops"), 0);
    assert_int_equal(figure(tree, "/dungeon/dead_ends"), 0);
    assert_true(figure(rich, "/dungeon/loops") > 50 && figure(rich, "/dungeon/dead_ends") > 50);
    assert_int_equal(figure(perfect, "/dungeon/loops"), 0);
    assert_int_equal(figure(braided, "/dungeon/dead_ends"), 0);
    RoomLink *links = dungeon_room_links(dungeon_of(tree), 0);
    assert_int_equal(arrlen(links), figure(tree, "/dungeon/rooms") - 1);
    arrfree(links);
    Scene *const scenes[] = {tree, rich, perfect, braided};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scene_destroy(scenes[i]);
    }
}

TEST(a_large_dungeon_has_some_of_everything) {
    Scene *scene = open_scene("dungeon", "dungeon.size=150,150");
    const Dungeon *dungeon = dungeon_of(scene);
    unsigned shapes = 0;
    unsigned doors = 0;
    unsigned props = 0;
    int floors = 0;
    for (ptrdiff_t i = 0; i < arrlen(dungeon->rooms); i++) {
        shapes |= 1U << dungeon->rooms[i].shape;
    }
    for (int32_t i = 0; i < 150 * 150; i++) {
        const Cell cell = {i % 150, i / 150, 0};
        const DungeonCell here = dungeon_get(dungeon, cell);
        const int32_t other = dungeon_has_thin_wall(dungeon, cell, SIDE_UP)
                                  ? dungeon_room_at(dungeon, cell_beside(cell, SIDE_UP))
                                  : -1;
        doors |= 1U << edge_door(here.top) | 1U << edge_door(here.left);
        props |= 1U << here.feature;
        floors |= (here.height > 0) | (here.height < 0 && here.ground == GROUND_FLOOR) << 1 |
                  (here.ground == GROUND_SHALLOW) << 2 |
                  (other >= 0 && (here.marks & MARK_IN_ROOM)) << 3;
    }
    assert_int_equal(shapes, (1 << ROOM_CAVERN) - 1);
    assert_int_equal(doors, (1 << DOOR_KIND_COUNT) - 1);
    assert_int_equal(props, ((1 << (FEATURE_KEY + 2)) - 1) & ~(1 << FEATURE_ITEM));
    assert_int_equal(floors, 15);
    scene_destroy(scene);
}

RUN_TESTS(CASE(pillars_stand_on_corners_and_free_ends_only),
          CASE(every_seed_and_size_gives_a_sound_dungeon),
          CASE(long_thin_and_large_dungeons_are_sound),
          CASE(the_entrance_and_the_exit_are_far_apart),
          CASE(loops_and_dead_ends_follow_their_shares),
          CASE(a_large_dungeon_has_some_of_everything))
