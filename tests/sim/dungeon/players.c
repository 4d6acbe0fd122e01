// Nothing that is made for players gives a secret away; and tabletop maps suit Foundry.
#include "sim/dungeon/players.h"
#include "format/map/vtt_walls.h"
#include "output/export.h"
#include "output/shot.h"
#include "scene/system.h"
#include "support.h"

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
        Scene *scene = open_scene("dungeon", "seed=%d dungeon.props=0", seed);
        const Dungeon *whole = scene_dungeon(scene);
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
    assert_true(doors > 100);
    assert_true(pointers <= 1); // one that has no rock beside it stays, as a maze's would
}

TEST(a_copy_that_lacks_most_of_the_dungeon_says_so_and_has_no_items_or_footnote) {
    Scene *scene = open_scene(
        write_text("most.txt", "##########\n#<k%.....#\n##########\nThe key opens the vault\n"),
        "map.legend=%%=secret dungeon.player_view=on");
    const Dungeon *shown = scene_show_dungeon(scene, PURPOSE_MODEL, NULL);
    assert_contains(scene_take_notice(scene).text, "most of storey 1 lies behind secret doors");
    assert_int_equal(dungeon_get(shown, (Cell){2, 1, 0}).prop, PROP_NONE);
    assert_string_equal(shown->title, "");
    scene_destroy(scene);
}

TEST(the_players_copy_is_what_can_be_reached_without_a_secret) {
    int64_t hidden = 0;
    for (int seed = 0; seed < 60; seed++) {
        Scene *scene =
            open_scene(seed % 2 ? "maze" : "dungeon",
                       "seed=%d dungeon.size=40,30 dungeon.levels=%d", seed, 1 + seed % 3);
        const Dungeon *whole = scene_dungeon(scene);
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
            assert_true(shown.prop != PROP_TRAP && shown.prop < PROP_KEY);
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

// A hall, and beside it either nothing or a round vault with a note, behind a secret door.
static const char *write_crypt(bool has_vault) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"story\": \"%s\", \"rects\": [%s{\"x\": 0, \"y\": 0, \"w\": 6, \"h\": 5}, "
             "{\"x\": 0, \"y\": 5, \"w\": 12, \"h\": 1}], \"doors\": [{\"x\": 0, \"y\": 0, "
             "\"type\": 3}, "
             "{\"x\": 11, \"y\": 5, \"type\": 8}%s], \"notes\": [%s]}",
             has_vault ? "hush" : "",
             has_vault ? "{\"x\": 7, \"y\": 0, \"w\": 4, \"h\": 4, \"rotunda\": true}, "
                         "{\"x\": 6, \"y\": 2, \"w\": 1, \"h\": 1}, "
                       : "",
             has_vault ? ", {\"x\": 6, \"y\": 2, \"type\": 6}" : "",
             has_vault ? "{\"text\": \"hush\", \"pos\": {\"x\": 8, \"y\": 2}}" : "");
    return write_text("crypt.json", text);
}

// Torches are hung on whatever walls a map has, so they are taken down.
static Scene *open_crypt(bool has_vault, const char *options) {
    Scene *scene =
        open_scene(write_crypt(has_vault),
                   "dungeon.table_pixels=20 dungeon.numbers=on dungeon.heat_map=on %s", options);
    FOR_EACH_STORED_CELL(scene->ground.dungeon, cell) {
        DungeonCell *here = dungeon_cell(scene->ground.dungeon, cell);
        here->marks = (uint8_t)(here->marks & ~(cell.x < 6 || cell.y > 4 ? MARK_TORCHES : 0));
    }
    return scene;
}

static Notice make(Scene *scene, const char *path) {
    Error error;
    Notice notice = {""};
    const bool is_made =
        path_has_extension(path, "png")
            ? shot_save(scene, &(Shot){160, 120, QUALITY_DRAFT}, path, NULL, &error)
            : export_scene(scene, path, NULL, &notice, &error);
    if (!is_made) {
        fail_msg("%s", error.message);
    }
    return notice;
}

static bool make_the_same(Scene *one, Scene *other, const char *path) {
    Error error;
    Bytes first = {0};
    make(one, path);
    first.data = file_read(path, &first.size, &error);
    make(other, path);
    const bool is_same = file_holds(path, first);
    free((void *)first.data);
    return is_same;
}

TEST(every_picture_and_export_is_that_of_a_dungeon_with_no_secrets) {
    static const char *const FILES[] = {"a.png",    "a.glb", "a.obj", "a.vox",
                                        "a.dd2vtt", "a.txt", "a.map", "a.tmj"};
    Scene *plain = open_crypt(false, "water.model=flow route.show=on dungeon.player_view=on");
    Scene *secret = open_crypt(true, "ground.fill=8,1,0,9,2,0,water water.gauges=8,1,0 "
                                     "water.drains=9,1,0 walkers.lure=8,2 route.show=on");
    for (int for_players = 0; for_players < 2; for_players++) {
        set(secret, "dungeon.player_view", for_players ? "on" : "off");
        for (size_t i = 0; i < COUNT_OF(FILES); i++) {
            if (make_the_same(plain, secret, FILES[i]) != for_players) {
                fail_msg("%s, with the players' view at %d", FILES[i], for_players);
            }
        }
    }
    assert_contains(make(secret, "a.dio").text, "not for players");
    scene_destroy(plain);
    scene_destroy(secret);
}

TEST(a_secret_door_that_is_opened_shows_what_lies_behind_until_it_is_shut) {
    Scene *scene = open_crypt(true, "dungeon.player_view=on");
    for (int round = 0; round < 3; round++) {
        const Dungeon *shown = scene_show_dungeon(scene, PURPOSE_PICTURE, NULL);
        assert_int_equal(dungeon_is_floor(shown, (Cell){8, 2, 0}), round == 1);
        assert_int_equal(arrlen(shown->rooms), 1 + (round == 1));
        scene_submit(scene, &(Command){COMMAND_USE_DOOR, .point = {6.5, 2.5, 0}});
    }
    scene_destroy(scene);
}

TEST(a_guessed_entrance_is_not_behind_a_secret_door) {
    Scene *scene =
        open_scene(write_text("vault.txt", "#########\n#....#..#\n#....S..#\n#########\n"),
                   "map.legend=S=secret dungeon.player_view=on");
    assert_in_range(scene_dungeon(scene)->entrance.x, 1, 5);
    assert_false(dungeon_is_floor(scene_show_dungeon(scene, PURPOSE_MODEL, NULL), (Cell){7, 1, 0}));
    assert_contains(scene_take_notice(scene).text, "marks no way in");
    scene_destroy(scene);
}

TEST(a_tabletop_keeps_the_vault_behind_a_wall_and_says_where) {
    Scene *scene = open_crypt(true, "");
    assert_contains(make(scene, "a.dd2vtt").text, "top left: 5,2|6,2");
    const Dungeon *shown = scene_show_dungeon(scene, PURPOSE_TABLETOP, NULL);
    assert_true(dungeon_is_floor(shown, (Cell){8, 2, 0}));
    assert_int_equal(dungeon_edge(shown, (Cell){5, 2, 0}, SIDE_RIGHT), EDGE_WALL);
    scene_destroy(scene);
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
        const Doorway *doors = NULL;
        const Dungeon *shown = scene_show_dungeon(scene, PURPOSE_TABLETOP, &doors);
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

TEST(a_tabletops_cells_shrink_no_further_than_foundry_allows) {
    Scene *scene = open_scene("caves", "dungeon.size=200,9");
    assert_contains(make(scene, "a.dd2vtt").text, "a cell has 50 pixels");
    scene_destroy(scene);
    scene = open_scene("caves", "dungeon.size=500,9");
    assert_contains(make(scene, "a.dd2vtt").text, "a cell has 20 pixels");
    scene_destroy(scene);
    scene = open_scene("caves", "dungeon.size=900,9");
    Error error;
    assert_false(export_scene(scene, "a.dd2vtt", NULL, &(Notice){""}, &error));
    assert_contains(error.message, "dungeon.table_pixels=18");
    set(scene, "dungeon.table_pixels", "2");
    assert_contains(make(scene, "a.dd2vtt").text, "Foundry needs 20");
    scene_destroy(scene);
}

RUN_TESTS(CASE(no_corridor_points_at_a_secret_door),
          CASE(a_copy_that_lacks_most_of_the_dungeon_says_so_and_has_no_items_or_footnote),
          CASE(the_players_copy_is_what_can_be_reached_without_a_secret),
          CASE(every_picture_and_export_is_that_of_a_dungeon_with_no_secrets),
          CASE(a_secret_door_that_is_opened_shows_what_lies_behind_until_it_is_shut),
          CASE(a_guessed_entrance_is_not_behind_a_secret_door),
          CASE(a_tabletop_keeps_the_vault_behind_a_wall_and_says_where),
          CASE(chains_cover_every_wall_and_none_ends_where_another_starts),
          CASE(a_tabletops_cells_shrink_no_further_than_foundry_allows))
