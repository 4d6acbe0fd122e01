// What holds of every dungeon that is generated.
#include "base/random.h"
#include "sim/dungeon/room_graph.h"
#include "support/dungeons.h"
#include "support/promises.h"

static const char *const STYLES[] = {"rooms", "maze", "caves"};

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

TEST(every_seed_and_size_gives_a_sound_dungeon) {
    for (uint64_t seed = 0; seed < 1500; seed++) {
        Random random = {seed};
        int32_t draws[8];
        for (size_t i = 0; i < COUNT_OF(draws); i++) {
            draws[i] = random_below(&random, 1001);
        }
        const int32_t reach = seed % 2 ? 6 : 60;
        Dungeon *dungeon =
            furnished_dungeon(seed, bundled_theme(seed / 3),
                              "dungeon.style=%s dungeon.size=%d,%d dungeon.levels=%d "
                              "dungeon.room_size=%d dungeon.rooms=%g "
                              "dungeon.loops=%g dungeon.dead_ends=%g dungeon.locks=%d",
                              STYLES[seed % 3], 9 + draws[0] % reach, 9 + draws[1] % reach,
                              1 + draws[2] % 4, 3 + draws[3] % 14, draws[4] % 5 / 4.0,
                              draws[5] % 5 / 4.0, draws[6] % 3 / 2.0, draws[7] % 7);
        check_promises(dungeon);
        dungeon_destroy(dungeon);
    }
}

TEST(long_thin_and_large_dungeons_are_sound) {
    static const char *const SIZES[] = {"4096,9", "9,4096", "300,300"};
    for (size_t i = 0; i < 12; i++) {
        Scene *scene = open_scene("dungeon", "dungeon.style=%s dungeon.size=%s dungeon.levels=2",
                                  i % 4 < 3 ? STYLES[i % 4] : "adventure", SIZES[i / 4]);
        check_promises(dungeon_of(scene));
        assert_int_equal(figure(scene, "/dungeon/regions"), 1);
        assert_true(figure(scene, "/dungeon/main_route") >= 1);
        scene_destroy(scene);
    }
}

TEST(the_entrance_and_the_exit_are_far_apart) {
    for (int seed = 0; seed < 60; seed++) {
        Scene *scene = open_scene("dungeon", "dungeon.style=%s seed=%d dungeon.size=50,50",
                                  STYLES[seed % 3], seed);
        assert_true(figure(scene, "/dungeon/main_route") > 40);
        scene_destroy(scene);
    }
}

TEST(loops_and_dead_ends_follow_their_shares) {
    Scene *tree = open_scene(
        "dungeon", "dungeon.style=rooms dungeon.size=120,120 dungeon.loops=0 dungeon.dead_ends=0");
    Scene *rich = open_scene(
        "dungeon",
        "dungeon.style=rooms dungeon.size=120,120 dungeon.loops=0.4 dungeon.dead_ends=1");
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
    Scene *scene = open_scene("dungeon", "dungeon.style=rooms dungeon.size=150,150");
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
    assert_int_equal(props, 1 << FEATURE_NONE | 1 << FEATURE_WAY_UP | 1 << FEATURE_WAY_DOWN |
                                1 << FEATURE_TRAP | 3 << FEATURE_KEY);
    assert_int_equal(floors, 15);
    scene_destroy(scene);
}

// The hashes are of the first release's floors and walls.
TEST(a_seed_keeps_its_floor_plan_under_any_theme) {
    static const uint64_t HASHES[] = {0x11B576BA3716BF54, 0x53BE6BD1BA50AAD2, 0x98AECECA592BBE17};
    for (size_t style = 0; style < COUNT_OF(STYLES); style++) {
        uint64_t hash = 0;
        for (uint64_t seed = 1; seed <= 12; seed++) {
            Dungeon *dungeon = furnished_dungeon(
                seed, bundled_theme(seed), "dungeon.style=%s dungeon.levels=2", STYLES[style]);
            FOR_EACH_STORED_CELL(dungeon, cell) {
                const DungeonCell *here = dungeon_cell(dungeon, cell);
                hash = hash * 31 + here->ground + (here->top >> 7) * 8U + (here->left >> 7) * 16U;
            }
            dungeon_destroy(dungeon);
        }
        assert_int_equal(hash, HASHES[style]);
    }
}

TEST(most_mazes_still_have_a_lock) {
    int locked = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        Dungeon *dungeon = furnished_dungeon(seed, bundled_theme(0), "dungeon.style=maze");
        bool has_key = false;
        FOR_EACH_STORED_CELL(dungeon, cell) {
            has_key |= dungeon_cell(dungeon, cell)->feature >= FEATURE_KEY;
        }
        locked += has_key;
        dungeon_destroy(dungeon);
    }
    assert_true(locked >= 27);
}

RUN_TESTS(CASE(a_seed_keeps_its_floor_plan_under_any_theme), CASE(most_mazes_still_have_a_lock),
          CASE(pillars_stand_on_corners_and_free_ends_only),
          CASE(every_seed_and_size_gives_a_sound_dungeon),
          CASE(long_thin_and_large_dungeons_are_sound),
          CASE(the_entrance_and_the_exit_are_far_apart),
          CASE(loops_and_dead_ends_follow_their_shares),
          CASE(a_large_dungeon_has_some_of_everything))
