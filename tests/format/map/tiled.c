// Where Tiled maps keep their walls, and the files that they refer to.
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_writer.h"
#include "runner/save.h"
#include "support.h"

#define LAYER(attributes, tiles)                                                                   \
    "<layer width='4' height='3' " attributes "><data encoding='csv'>" tiles "</data></layer>"
#define GROUND LAYER("name='Ground'", "1,1,1,1, 1,2,2,1, 1,1,1,1")
#define MIDDLE(attributes) LAYER(attributes, "0,0,0,0, 0,3,3,0, 0,0,0,0")
#define OBJECTS(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"
#define BOX "x='10' y='10' width='20' height='10'"

static const char OPEN[] = "..../..../..../";
static const char BLOCKED[] = "..../.##./..../";

static const char *write_map(const char *attributes, const char *inside) {
    char text[4096];
    snprintf(text, sizeof text, "<map width='4' height='3' tileheight='10' %s>%s</map>",
             *attributes ? attributes : "tilewidth='10'", inside);
    return write_text("t.tmx", text);
}

static void check_plan(const char *inside, const char *options, const char *plan) {
    Scene *scene = open_scene(write_map("", inside), "%s", options);
    assert_string_equal(plan_of(scene), plan);
    scene_destroy(scene);
}

TEST(walls_are_found_wherever_a_game_keeps_them) {
    static const char *const MAPS[] = {
        GROUND MIDDLE("name='Obstacles'"),
        GROUND MIDDLE("name='Collision' visible='0'"),
        GROUND "<group name='Walls'>" MIDDLE("name='a'") "</group>",
        MIDDLE("name='Walls'"),
        GROUND "<group offsetx='10'>" LAYER("name='Walls' offsety='10'",
                                            "3,3,0,0, 0,0,0,0, 0,0,0,0") "</group>",
        GROUND OBJECTS("name='Collisions'", "<object " BOX "/>"),
        GROUND OBJECTS("name='a'", "<object type='collision' " BOX "/>"),
        GROUND OBJECTS("name='a'",
                       "<object " BOX
                       "><properties><property name='solid' value='true'/></properties></object>"),
        GROUND OBJECTS("name='Walls'",
                       "<object x='30' y='10' width='10' height='20' rotation='90'/>"),
        GROUND OBJECTS("name='Walls'", "<object " BOX "><ellipse/></object>"),
        GROUND OBJECTS(
            "name='Walls' offsetx='5'",
            "<object x='0' y='0'><polygon points='5,10 25,10 26,15 25,20 5,20'/></object>"),
        GROUND OBJECTS("name='Walls'", "<object gid='1' x='10' y='20' width='20' height='10'/>"),
        "<tileset firstgid='1'><tile id='1'><properties><property name='Collides' "
        "value='true'/></properties></tile></tileset>" GROUND,
        "<tileset firstgid='1'><tile id='1'><objectgroup><object width='9' "
        "height='9'/></objectgroup></tile></tileset>" GROUND,
    };
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        check_plan(MAPS[i], "", BLOCKED);
    }
    check_plan(GROUND, "map.wall_tiles=2-5,9", BLOCKED);
    check_plan(GROUND OBJECTS("name='a'", "<object " BOX "/>"), "map.walls=a", BLOCKED);
    check_map(
        "t.tmj",
        "{\"width\": 2, \"height\": 1, \"tilesets\": [{\"firstgid\": 1, \"tileproperties\": "
        "{\"1\": {\"collides\": true}}}],"
        " \"layers\": [{\"type\": \"tilelayer\", \"width\": 2, \"height\": 1, \"data\": [1, 2]}]}",
        "", ".#/", 0);
}

TEST(what_is_no_wall_stays_floor) {
    check_plan(GROUND OBJECTS("name='a'", "<object " BOX "/>"), "", OPEN);
    check_plan(GROUND MIDDLE("name='Non-colliding'"), "", OPEN);
    check_plan(GROUND MIDDLE("name='Walls'"), "map.floor=Ground,Walls", OPEN);
    check_plan("<tileset firstgid='1'><tile id='1'><properties><property name='collides' "
               "value='false'/></properties></tile></tileset>" GROUND,
               "", OPEN);
    check_plan("<group visible='0'>" GROUND "</group>" MIDDLE("name='Floor'"), "",
               "####/#..#/####/");
    Scene *scene = open_scene(write_map("", GROUND), PLAIN);
    assert_contains(scene_take_notice(scene).text,
                    "map.wall_tiles or map.walls: the commonest tiles are 1 (83%), 2 (17%)");
    scene_destroy(scene);
    assert_contains(refusal_of("t.tmx", "map.wall_tiles=wall"), "'wall' is not a tile's number");
}

// A room of 3 by 3 in its walls, on a map of 9 by 7 that is otherwise tile 1.
static void check_backdrop(int room_tile, bool has_walls, const char *options, int floor_cells) {
    char text[1024] = "<map width='9' height='7'><layer width='9' height='7'><data encoding='csv'>";
    for (int y = 0; y < 7; y++) {
        for (int x = 0; x < 9; x++) {
            const int ring = MAX(abs(x - 3), abs(y - 3));
            const bool is_wall = ring == 2 && (has_walls || x + y == 2);
            text_append(text, sizeof text, "%d,", ring < 2 ? room_tile : is_wall ? 9 : 1);
        }
    }
    text_append(text, sizeof text, "</data></layer></map>");
    Scene *scene = open_scene(write_text("t.tmx", text), "map.wall_tiles=9 %s", options);
    assert_int_equal(figure(scene, "/dungeon/floor_cells"), floor_cells);
    assert_int_equal(strstr(scene_take_notice(scene).text, "tile 1 outside the walls") != NULL,
                     floor_cells == 9);
    scene_destroy(scene);
}

TEST(one_tile_that_fills_the_outside_is_rock_and_a_floor_round_a_rug_is_not) {
    check_backdrop(2, true, "", 9);
    check_backdrop(2, false, "", 62);
    check_backdrop(1, true, "", 47);
    check_plan(LAYER("name='Abyss'", "1,1,1,1, 1,1,1,1, 1,1,1,1") MIDDLE("name='Floor'"), "",
               "####/#..#/####/");
    write_map("", LAYER("name='Walls'", "1,1,1,1, 1,1,1,1, 1,1,1,1"));
    assert_contains(refusal_of("t.tmx", ""), "as rock: 'Walls'");
}

static double thin_walls_of(const char *attributes, const char *inside) {
    Scene *scene = open_scene(write_map(attributes, inside), PLAIN);
    const double walls = figure(scene, "/dungeon/walls") - 14;
    assert_true(dungeon_has_thin_wall(scene_dungeon(scene), (Cell){1, 1, 0}, SIDE_LEFT));
    scene_destroy(scene);
    return walls;
}

TEST(lines_and_narrow_shapes_become_thin_walls) {
    assert_int_equal(
        thin_walls_of("", GROUND OBJECTS("", "<object type='thin wall' x='0' y='0'><polyline "
                                             "points='10,0 10,20 30,20 30,0'/></object>")),
        6);
    assert_int_equal(
        thin_walls_of("",
                      GROUND OBJECTS("", "<object type='thin wall' x='10' y='0' "
                                         "rotation='90'><polyline points='0,0 20,0'/></object>")),
        2);
    assert_int_equal(
        thin_walls_of(
            "", GROUND OBJECTS("name='walls'", "<object x='9' y='0' width='2' height='30'/>")),
        3);
    assert_int_equal(
        thin_walls_of(
            "orientation='isometric' tilewidth='20'",
            GROUND OBJECTS("name='walls'",
                           "<object x='10' y='10'><polyline points='0,0 0,10'/></object>")),
        1);
}

static const char SOLID_TILES[] =
    "<tileset><tile id='0' type='chest'/><tile id='1'><properties><property name='solid' "
    "value='1'/></properties></tile></tileset>";

TEST(tilesets_and_templates_are_followed_and_travel_with_a_save) {
    mkdir("sets", 0700);
    write_text("sets/solid.tsx", SOLID_TILES);
    write_text("sets/door.tx", "<template><object name='secret' type='door'><polyline points='0,0 "
                               "0,10'/></object></template>");
    write_text("sets/chest.tj",
               "{\"type\": \"template\", \"tileset\": {\"firstgid\": 7, \"source\": \"solid.tsx\"},"
               " \"object\": {\"gid\": 7, \"width\": 10, \"height\": 10}}");
    Scene *scene =
        open_scene(write_map("", "<tileset firstgid='1' source='sets/solid.tsx'/>" GROUND OBJECTS(
                                     "", "<object template='sets/door.tx' x='20' y='0'/><object "
                                         "template='sets/chest.tj' x='0' y='10'/>"
                                         "<object gid='1' x='30' y='10' width='10' "
                                         "height='10'/><object name='Player' x='5' y='25'/>")),
                   PLAIN);
    uint8_t *save = NULL;
    Error error;
    assert_true(save_write(scene, sink_to_array(&save), &error));
    scene_destroy(scene);
    assert_int_equal(unlink("sets/solid.tsx") + unlink("sets/door.tx") + unlink("sets/chest.tj") +
                         rmdir("sets"),
                     0);

    scene = open_scene(write_bytes("t.dio", save, arrlenu(save)), PLAIN);
    Settings afresh = settings_copy(scene_settings(scene));
    afresh.resumes = false;
    Scene *rebuilt = scene_create(&afresh, NULL, &error);
    const Dungeon *dungeon = scene_dungeon(rebuilt);
    assert_string_equal(plan_of(rebuilt), BLOCKED);
    assert_int_equal(dungeon_edge(dungeon, (Cell){2, 0, 0}, SIDE_LEFT), DOOR_SECRET);
    assert_int_equal(dungeon_get(dungeon, (Cell){0}).prop, PROP_CHEST);
    assert_int_equal(dungeon_get(dungeon, (Cell){3, 0, 0}).prop, PROP_CHEST);
    assert_true(cell_equal(dungeon->entrance, (Cell){0, 2, 0}));
    settings_free(&afresh);
    scene_destroy(rebuilt);
    scene_destroy(scene);
    arrfree(save);

    scene = open_scene("t.tmx", PLAIN);
    assert_contains(scene_take_notice(scene).text, "tileset sets/solid.tsx, which is missing");
    scene_destroy(scene);
}

TEST(a_reference_takes_in_nothing_but_a_tileset_or_a_template) {
    write_text("diary.json", "{\"dear\": \"diary\"}");
    write_text("set.txt", SOLID_TILES);
    mkfifo("pipe.tsx", 0600);
    Scene *scene = open_scene(
        write_map(
            "",
            "<tileset firstgid='1' source='diary.json'/><tileset firstgid='1' source='set.txt'/>"
            "<tileset firstgid='1' source='pipe.tsx'/>" GROUND),
        PLAIN);
    Assignment *held = NULL;
    scene_list_references(scene, &held);
    assert_null(held);
    assert_string_equal(plan_of(scene), OPEN);
    assert_contains(scene_take_notice(scene).text, "diary.json, which is something else");
    scene_destroy(scene);
}

TEST(a_reference_may_be_spelt_for_windows_or_be_longer_than_any_path) {
    mkdir("art", 0700);
    write_text("art/solid.tsx", SOLID_TILES);
    check_plan("<tileset firstgid='1' source='art\\solid.tsx'/>" GROUND, "", BLOCKED);
    assert_int_equal(unlink("art/solid.tsx") + rmdir("art"), 0);

    uint8_t *text = NULL;
    sink_print(sink_to_array(&text),
               "<map width='4' height='3' tilewidth='10' tileheight='10'>" GROUND OBJECTS(
                   "", "<object template='%0*d.tx'/>") "</map>",
               2 * PATH_SIZE + 20, 0);
    Scene *scene = open_scene(write_bytes("long.tmx", text, arrlenu(text)), PLAIN);
    assert_contains(scene_take_notice(scene).text, "which is missing");
    scene_destroy(scene);
    arrfree(text);
}

RUN_TESTS(CASE(a_reference_may_be_spelt_for_windows_or_be_longer_than_any_path),
          CASE(one_tile_that_fills_the_outside_is_rock_and_a_floor_round_a_rug_is_not),
          CASE(walls_are_found_wherever_a_game_keeps_them), CASE(what_is_no_wall_stays_floor),
          CASE(lines_and_narrow_shapes_become_thin_walls),
          CASE(tilesets_and_templates_are_followed_and_travel_with_a_save),
          CASE(a_reference_takes_in_nothing_but_a_tileset_or_a_template))
