// The players' copy of a dungeon gives no secret away.
#include "support/commands.h"
#include "support/dungeons.h"

static const Secrecy FOR_PLAYERS = {.standing = {-1, -1, 0}};

// Marks what can be walked to from a cell, by the rules of routes but through no secret door.
static void walk_from(const Dungeon *dungeon, Cell cell, bool *reached) {
    if (!dungeon_is_floor(dungeon, cell) || reached[dungeon_index(dungeon, cell)]) {
        return;
    }
    reached[dungeon_index(dungeon, cell)] = true;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Cell next = cell_beside(cell, side);
        if (dungeon_climbs(dungeon, cell, side)) {
            walk_from(dungeon, cell_raised(next, -1), reached);
        } else if (dungeon_climbs(dungeon, cell_raised(next, 1), side_opposite(side))) {
            walk_from(dungeon, cell_raised(next, 1), reached);
        } else if (!edge_looks_like_wall(dungeon_edge(dungeon, cell, side), true)) {
            walk_from(dungeon, next, reached);
        }
    }
}

static bool is_by_secret_door(const Dungeon *dungeon, Cell cell) {
    bool found = false;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        found |= edge_door(dungeon_edge(dungeon, cell, side)) == DOOR_SECRET;
    }
    return found;
}

TEST(no_corridor_points_at_a_secret_door) {
    int doors = 0;
    int pointers = 0;
    for (int seed = 0; seed < 40; seed++) {
        Scene *scene = open_scene("dungeon", "seed=%d dungeon.props=0 dungeon.style=%s", seed,
                                  seed % 4 ? "rooms" : "adventure");
        const Dungeon *whole = dungeon_of(scene);
        PlayersCopy copy = players_copy_create(whole, FOR_PLAYERS);
        FOR_EACH_STORED_CELL(whole, cell) {
            const DungeonCell shown = dungeon_get(copy.dungeon, cell);
            pointers += is_by_secret_door(whole, cell) && shown.ground == GROUND_FLOOR &&
                        !(shown.marks & MARK_IN_ROOM) &&
                        count_bits(dungeon_ways(copy.dungeon, cell)) == 1;
        }
        doors += (int)arrlen(copy.secret_doors);
        players_copy_free(&copy);
        scene_destroy(scene);
    }
    assert_true(doors > 60);
    assert_true(pointers <= 1); // one that has no rock beside it stays, as a maze's would
}

TEST(a_copy_that_lacks_most_of_the_dungeon_says_so_and_has_no_items_or_footnote) {
    Scene *scene = open_scene(
        write_text("most.txt", "##########\n#<k%.....#\n##########\nThe key opens the vault\n"),
        "map.legend=%%=secret dungeon.player_view=on");
    const Dungeon *shown = shown_dungeon(scene, PURPOSE_MODEL);
    assert_contains(scene_take_notice(scene).text, "most of storey 1 lies behind secret doors");
    assert_int_equal(dungeon_get(shown, (Cell){2, 1, 0}).feature, FEATURE_NONE);
    assert_string_equal(shown->title, "");
    scene_destroy(scene);
}

TEST(the_players_copy_is_what_can_be_reached_without_a_secret) {
    int64_t hidden = 0;
    for (int seed = 0; seed < 60; seed++) {
        Scene *scene =
            open_scene(seed % 2 ? "maze" : "dungeon",
                       "seed=%d dungeon.size=40,30 dungeon.levels=%d", seed, 1 + seed % 3);
        const Dungeon *whole = dungeon_of(scene);
        const bool is_on_foot = seed % 4 < 2;
        PlayersCopy copy = players_copy_create(
            whole, is_on_foot ? (Secrecy){.standing = whole->entrance} : FOR_PLAYERS);
        bool *reached = NEW_ARRAY(bool, dungeon_cell_count(whole));
        bool *joined = NEW_ARRAY(bool, dungeon_cell_count(whole));
        walk_from(whole, whole->entrance, reached);
        walk_from(copy.dungeon, whole->entrance, joined);
        FOR_EACH_STORED_CELL(whole, cell) {
            const DungeonCell shown = dungeon_get(copy.dungeon, cell);
            const bool is_reached = reached[dungeon_index(whole, cell)];
            // A recess goes with its door, and from above so does a corridor that leads only there.
            const bool may_go = is_on_foot ? is_by_secret_door(whole, cell)
                                           : !(dungeon_get(whole, cell).marks & MARK_IN_ROOM);
            if (!is_reached || !may_go) {
                assert_int_equal(ground_is_floor(shown.ground), is_reached);
            }
            assert_int_equal(ground_is_floor(shown.ground), joined[dungeon_index(whole, cell)]);
            assert_true(shown.feature != FEATURE_TRAP && shown.feature < FEATURE_KEY);
            assert_int_equal(edge_key(shown.top) + edge_key(shown.left), 0);
            hidden += dungeon_is_floor(whole, cell) && !is_reached;
        }
        assert_false(dungeon_has_secret_doors(copy.dungeon));
        free(reached);
        free(joined);
        players_copy_free(&copy);
        scene_destroy(scene);
    }
    assert_true(hidden > 1000);
}

TEST(a_secret_door_that_is_opened_shows_what_lies_behind_until_it_is_shut) {
    Scene *scene = open_crypt(true, "dungeon.player_view=on");
    for (int round = 0; round < 3; round++) {
        const Dungeon *shown = shown_dungeon(scene, PURPOSE_PICTURE);
        assert_int_equal(dungeon_is_floor(shown, (Cell){8, 2, 0}), round == 1);
        assert_int_equal(arrlen(shown->rooms), 1 + (round == 1));
        use_door(scene, (Point){6.5, 2.5, 0});
    }
    scene_destroy(scene);
}

TEST(a_guessed_entrance_is_not_behind_a_secret_door) {
    Scene *scene =
        open_scene(write_text("vault.txt", "#########\n#....#..#\n#....S..#\n#########\n"),
                   "map.legend=S=secret dungeon.player_view=on");
    assert_in_range(dungeon_of(scene)->entrance.x, 1, 5);
    assert_false(dungeon_is_floor(shown_dungeon(scene, PURPOSE_MODEL), (Cell){7, 1, 0}));
    assert_contains(scene_take_notice(scene).text, "marks no way in");
    scene_destroy(scene);
}

RUN_TESTS(CASE(no_corridor_points_at_a_secret_door),
          CASE(a_copy_that_lacks_most_of_the_dungeon_says_so_and_has_no_items_or_footnote),
          CASE(the_players_copy_is_what_can_be_reached_without_a_secret),
          CASE(a_secret_door_that_is_opened_shows_what_lies_behind_until_it_is_shut),
          CASE(a_guessed_entrance_is_not_behind_a_secret_door))
