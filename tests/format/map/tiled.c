// How Tiled maps spell their layers, and where they keep their walls.
#include <zlib.h>
#include <zstd.h>

#include "format/codec/unpack.h"
#include "support/tiled_maps.h"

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
    assert_int_equal(strstr(scene_take_notice(scene).text, "tile 1 outside the walls") != nullptr,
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
    assert_true(dungeon_has_thin_wall(dungeon_of(scene), (Cell){1, 1, 0}, SIDE_LEFT));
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

static void check_tmx(const char *attributes, const char *data) {
    char text[1024];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='3' height='2'><tileset><tile id='1'/></tileset>"
             "<group><layer name='Ground' width='3' height='2'><data %s>%s</data></layer></group>"
             "<layer name='Cave Walls' width='3' height='2'><data "
             "encoding='csv'>0,0,0,\n0,9,0</data></layer></map>",
             attributes, data);
    check_map("t.tmx", text, "", "..#/.##/", 0);
}

TEST(tiled_layers_read_the_same_in_every_encoding) {
    const uint32_t ids[] = {1, 0x80000002, 0xE0000000, 7, 7, 0};
    check_tmx("encoding='csv'", "1,2147483650,3758096384,\n7,7,0");
    check_tmx("",
              "<tile gid='1'/><tile gid='2'/><tile/><tile gid='7'/><tile gid='7'/><tile gid='0'/>");
    static const char *const WAYS[] = {"encoding='base64'", "encoding='base64' compression='zlib'",
                                       "encoding='base64' compression='zstd'"};
    for (int way = 0; way < 3; way++) {
        uint8_t packed[128];
        uLongf size = way == 1 ? sizeof packed : sizeof ids;
        memcpy(packed, ids, sizeof ids);
        if (way == 1) {
            compress(packed, &size, (const Bytef *)ids, sizeof ids);
        } else if (way == 2) {
            size = ZSTD_compress(packed, sizeof packed, ids, sizeof ids, 1);
        }
        char *text = nullptr;
        base64_encode((Bytes){packed, size}, &text);
        arrput(text, '\0');
        check_tmx(WAYS[way], text);
        arrfree(text);
    }
    check_map("t.tmx",
              "<map infinite='1' width='99' height='99'><layer name='a' width='99' "
              "height='99'><data encoding='csv'>"
              "<chunk x='-2' y='-1' width='2' height='1'>0,1</chunk><chunk x='0' y='0' width='2' "
              "height='1'>1,1</chunk></data></layer></map>",
              "", ".##/#../", 0);
}

TEST(tiled_says_which_layers_it_took_and_lets_one_choose) {
    write_text("t.tmj", "{\"width\": 2, \"height\": 1, \"layers\": [{\"type\": \"tilelayer\", "
                        "\"name\": \"a\", \"width\": 2, \"height\": 1,"
                        " \"data\": [1, 1]}, {\"type\": \"tilelayer\", \"name\": \"b\", \"width\": "
                        "2, \"height\": 1, \"data\": [0, 1]}]}");
    Scene *scene = open_scene("t.tmj", "map.walls=B");
    assert_string_equal(plan_of(scene), ".#/");
    assert_contains(scene_take_notice(scene).text, "floor: 'a'; as rock: 'b'");
    scene_destroy(scene);
    assert_contains(refusal_of("t.tmj", "map.walls=c"), "no layer 'c'; the layers are a,b");
}

// A list long enough to be read an item at a time.
static const char *write_long_list(const char *last_item, const char *after) {
    static char text[8192];
    snprintf(
        text, sizeof text,
        "{\"width\": 2, \"height\": 1, \"tilewidth\": 1, \"tileheight\": 1, "
        "\"layers\": [{\"type\": \"tilelayer\", \"width\": 2, \"height\": 1, \"data\": [1, 1]},"
        "{\"objects\": [");
    for (int i = 0; i < 100; i++) {
        text_append(text, sizeof text,
                    "{\"name\": \"\\\"objects\\\": [}]\", 'x': 1}, /* ] */ // }\n");
    }
    text_append(text, sizeof text, "%s]%s}]}", last_item, after);
    return write_text("long.tmj", text);
}

TEST(a_long_list_of_objects_is_read_as_a_short_one_would_be) {
    Scene *scene =
        open_scene(write_long_list("{\"type\": \"note\", \"name\": \"last\"}", ""), PLAIN);
    assert_string_equal(dungeon_of(scene)->notes[0].text, "last");
    scene_destroy(scene);
    assert_contains(refusal_of(write_long_list("{\"x\" 1}", ""), ""), "item 101");
    assert_contains(refusal_of(write_long_list("{} {}", ""), ""), "item 101");
    assert_contains(refusal_of(write_long_list("{}", " \"x\": 1"), ""), "comma is missing");
    assert_contains(refusal_of(write_long_list("{}", ", x"), ""), "line 101");
}

RUN_TESTS(CASE(walls_are_found_wherever_a_game_keeps_them), CASE(what_is_no_wall_stays_floor),
          CASE(one_tile_that_fills_the_outside_is_rock_and_a_floor_round_a_rug_is_not),
          CASE(lines_and_narrow_shapes_become_thin_walls),
          CASE(tiled_layers_read_the_same_in_every_encoding),
          CASE(tiled_says_which_layers_it_took_and_lets_one_choose),
          CASE(a_long_list_of_objects_is_read_as_a_short_one_would_be))
