// The .dungeon file.
#include <stdio.h>
#include <xxhash.h>

#include "base/embedded.h"
#include "sim/dungeon/props.h"
#include "support/commands.h"
#include "support/dungeons.h"
#include "support/saves.h"

// As an stb_ds array, with a zero after it.
static char *written(const Dungeon *dungeon) {
    uint8_t *bytes = nullptr;
    Error error;
    assert_true(dungeon_file_write(dungeon, FILE_MAX_MEGABYTES, sink_to_array(&bytes), &error));
    arrput(bytes, '\0');
    return (char *)bytes;
}

// Of every vertex and light map, in any order.
static uint64_t hash_of_meshes(Scene *scene) {
    const Viewpoint viewpoint = {{{20, 15, 0}, 10, 60, 90}, scene_settings(scene)->look, 800, 600};
    Stage stage = scene_draw(scene, &viewpoint, nullptr);
    uint64_t hash = 0;
    for (const Piece *piece = stage.pieces; piece < arrend(stage.pieces); piece++) {
        const Mesh *mesh = piece->mesh;
        hash += XXH3_64bits(mesh->quads, mesh_quad_count(mesh) * sizeof(Quad));
        hash +=
            XXH3_64bits(mesh->map.texels, 4 * (size_t)mesh->map.width * (size_t)mesh->map.height);
    }
    stage_free(&stage);
    return hash;
}

static void check_round_trip(Scene *scene, const char *options) {
    char *first = written(shown_dungeon(scene, PURPOSE_MODEL));
    Scene *copy = open_scene(write_text("copy.dungeon", first), "%s", options);
    assert_string_equal(scene_take_notice(copy).text, "");
    char *second = written(dungeon_of(copy));
    assert_string_equal(first, second);
    assert_int_equal(hash_of_meshes(copy), hash_of_meshes(scene));
    arrfree(first);
    arrfree(second);
    scene_destroy(copy);
    scene_destroy(scene);
}

TEST(writing_reading_and_writing_gives_the_same_bytes_and_meshes) {
    static const char *const STYLES[] = {"adventure", "rooms", "adventure", "maze", "caves"};
    for (int seed = 0; seed < 18; seed++) {
        char shown[64];
        snprintf(shown, sizeof shown, "dungeon.numbers=on dungeon.level=%d", 1 + seed % 3 / 2);
        check_round_trip(
            open_scene(
                "dungeon",
                "seed=%d walkers.count=0 dungeon.size=36,28 dungeon.style=%s dungeon.theme=%s "
                "dungeon.levels=%d dungeon.player_view=%d %s",
                seed, STYLES[seed % 5], EMBEDDED_THEMES_NAMES[seed % 6], 1 + seed % 3,
                seed % 6 == 0, shown),
            shown);
    }
    check_round_trip(open_crypt(true, ""), "dungeon.numbers=on dungeon.heat_map=on");
    check_round_trip(open_scene(write_text("m.txt", "#######\n#.$S.W#\n#0+.~^#\n#######\n"), PLAIN),
                     "");
}

TEST(the_players_file_has_no_secret) {
    Scene *scene = open_scene("dungeon", "dungeon.player_view=on");
    char *all = written(dungeon_of(scene));
    char *known = written(shown_dungeon(scene, PURPOSE_MODEL));
    static const char *const SECRETS[] = {"\"secret\"", "\"key\":", "\"treasure\"", "There "};
    for (size_t i = 0; i < COUNT_OF(SECRETS); i++) {
        assert_contains(all, SECRETS[i]);
        assert_null(strstr(known, SECRETS[i]));
    }
    arrfree(all);
    arrfree(known);
    scene_destroy(scene);
}

#define START "{\"diorama_dungeon\": 1, \"levels\": [{\"cells\": [\"#####\", \"#...#\", \"#..~\"]}"

TEST(all_but_the_storeys_may_be_left_out) {
    Scene *scene = open_scene(write_text("a.dungeon", START "]}"), PLAIN);
    assert_string_equal(plan_of(scene), "#####/#...#/#..~#/");
    assert_int_equal(figure(scene, "/dungeon/rooms"), 1);
    assert_true(figure(scene, "/dungeon/main_route") > 0);
    scene_destroy(scene);
}

TEST(a_solid_prop_is_walked_round_and_an_unknown_one_is_named) {
    Scene *scene =
        open_scene(write_text("a.dungeon", START
                              "], \"entrance\": [1, 1, 1], \"exit\": [3, 1, 1], \"colour\": 1,"
                              " \"props\": [{\"kind\": \"piano\", \"at\": [2, 1, 1], \"turn\": 90, "
                              "\"solid\": true}]}"),
                   PLAIN);
    const Notice notice = scene_take_notice(scene);
    assert_contains(notice.text, "the theme lacks: piano");
    assert_contains(notice.text, "ignored the key 'colour'");
    assert_int_equal(dungeon_of(scene)->props[0].turn, 1);
    assert_near(figure(scene, "/dungeon/main_route"), 4, 1e-6);
    start_walk(scene, AT_THE_START);
    walk(scene, 2, 0, 20);
    assert_int_equal(scene->person->span.x, 1);
    scene_destroy(scene);
}

TEST(stairs_of_one_step_are_a_ladder) {
    Scene *scene = open_scene(
        write_text("a.dungeon", START
                   ", {\"cells\": [\"\", \"#...#\"]}], \"entrance\": [1, 1, 1], "
                   "\"exit\": [1, 1, 2], \"stairs\": [{\"from\": [3, 1, 2], \"to\": [3, 1, 1]}]}"),
        PLAIN);
    assert_int_equal(figure(scene, "/dungeon/regions"), 1);
    assert_near(figure(scene, "/dungeon/main_route"), 5, 1e-6);
    start_walk(scene, AT_THE_START);
    walk(scene, 2, 0, 20);
    assert_true(cell_equal(cell_under(scene, scene->person), (Cell){3, 1, 1}));
    Scene *opened = saved_and_opened(scene);
    assert_same(scene, opened);
    char *text = written(dungeon_of(opened));
    assert_contains(text, "{\"from\": [3, 1, 1], \"to\": [3, 1, 2]}");
    arrfree(text);
    scene_destroy(opened);
    scene_destroy(scene);
}

#define HALL                                                                                       \
    "{\"diorama_dungeon\": 1, \"levels\": [{\"cells\": [\"#.....#\"]}], \"entrance\": [2, 0], "    \
    "\"exit\": [5, 0], "
#define LOCK "\"doors\": [{\"at\": [3, 0], \"side\": \"right\", \"key\": 2}]"

TEST(what_was_hardly_meant_is_said) {
    static const char *const CASES[][2] = {
        {HALL LOCK ", \"keys\": [{\"key\": 2, \"at\": [1, 0]}]}", ""},
        {HALL LOCK "}", "key 2 is missing, or cannot be reached before its lock"},
        {HALL LOCK ", \"keys\": [{\"key\": 2, \"at\": [4, 0]}]}",
         "key 2 is missing, or cannot be reached before its lock"},
        {HALL "\"props\": [{\"kind\": \"urn\", \"at\": [3, 0], \"solid\": true}]}",
         "rock, a wall or a solid prop bars every way to the exit"},
        {HALL
         "\"rooms\": [{\"number\": 3, \"cells\": [[1, 0]]}, {\"number\": 3, \"cells\": [[4, 0]]}]}",
         "two rooms have the number 3"},
        {HALL "\"rooms\": [{\"purpose\": \"tresury\", \"cells\": [[1, 0]]}]}",
         "ignored the purposes that the theme lacks, such as 'tresury'"},
        {"{\"diorama_dungeon\": 1, \"levels\": [{\"cells\": [\" ..+.\"]}]}",
         "took '+' in cells as rock"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = open_scene(write_text("a.dungeon", CASES[i][0]), PLAIN);
        assert_string_equal(scene_take_notice(scene).text, CASES[i][1]);
        scene_destroy(scene);
    }
}

TEST(faults_are_named_by_their_place) {
    static const char *const CASES[][2] = {
        {"{\"diorama_dungeon\": 2}", "version 2"},
        {"{\"diorama_dungeon\": 1}", "levels: expected"},
        {"{\"diorama_dungeon\": 1, \"levels\": [{\"cells\": [3]}]}", "levels[0]: cells[0]"},
        {START "], \"doors\": [{\"at\": [1, 1, 1], \"side\": \"east\"}]}",
         "doors[0]: side: 'east' is not up"},
        {START "], \"doors\": 3}", "doors: expected a list"},
        {START "], \"walls\": [{\"at\": [9, 1, 1], \"side\": \"up\"}]}",
         "walls[0]: at: [9, 1, 1] is outside"},
        {START "], \"keys\": [{\"key\": 1, \"at\": [0, 0, 1]}]}",
         "keys[0]: [0, 0, 1] is not floor"},
        {START "], \"rooms\": [{\"cells\": [[1, 1, 1]]}, {\"cells\": [[1, 1, 1]]}]}",
         "rooms[1]: cells[0]: [1, 1, 1] is already in rooms[0]"},
        {START "], \"props\": [{\"kind\": \"bed\", \"at\": [3, 2, 1], \"size\": [3, 1]}]}",
         "props[0]: it reaches outside"},
        {START "], \"stairs\": [{\"from\": [1, 1, 1], \"to\": [2, 1, 1]}]}", "both its ends"},
        {START ", {\"cells\": [\"#v\", \"#+\"]}], \"keys\": [{\"key\": 1, \"at\": [1, 1, 2]}]}",
         "in cells, '+' is rock"},
        {"{\"diorama_dungeon\": 1, \"levels\": [{\"cells\": [\".v\"]}, {\"cells\": [\"#..\"]}], "
         "\"heights\": [{\"at\": [1, 0, 2], \"height\": 9, \"stair\": true}], "
         "\"stairs\": [{\"from\": [0, 0, 1], \"to\": [1, 0, 2]}]}",
         "stairs[0]: the top step of a staircase has a height of 16"},
        {START "], \"entrance\": [1, 1, 0]}", "entrance: [1, 1, 0] is outside"},
        {START "], \"theme\": \"cript\"}", "is no file, and is not crypt"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(refusal_of(write_text("bad.dungeon", CASES[i][0]), ""), CASES[i][1]);
    }
}

RUN_TESTS(CASE(writing_reading_and_writing_gives_the_same_bytes_and_meshes),
          CASE(the_players_file_has_no_secret), CASE(all_but_the_storeys_may_be_left_out),
          CASE(a_solid_prop_is_walked_round_and_an_unknown_one_is_named),
          CASE(stairs_of_one_step_are_a_ladder), CASE(what_was_hardly_meant_is_said),
          CASE(faults_are_named_by_their_place))
