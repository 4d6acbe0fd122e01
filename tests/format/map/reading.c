#include <zlib.h>
#include <zstd.h>

#include "format/codec/unpack.h"
#include "support.h"

TEST(text_dialects_are_told_apart) {
    check_map("a.txt", "######\n#@.+~#\n#T## \n###\n", "", "######/#...~#/#.####/######/", 1);
    check_map("a.txt", "----\n|..+##\n|.<|\n----\n", "", "######/#...../#..###/######/", 1);
    check_map("a.txt", "+--+\n|..|\n+-|-\n  #\n", "", "####/#..#/##.#/##.#/", 1);
    check_map("a.txt", " ####\n #  #\n # ##\n ###\n", "", "#####/##..#/##.##/#####/", 0);
    check_map("a.txt", "XXX\nXo\xC2\xB7\n", "map.legend=X=rock,o=floor,\xC2\xB7=water", "###/#.~/",
              0);
    check_map("a.txt", "###\n# #\n#.#\n", "map.dialect=spaces", "###/#.#/#.#/", 0);
    check_map("A.TXT", "\xEF\xBB\xBF\r\nThe crypt, level 1\r\n\r\n###  \r\n#..\r\n\r\n", "",
              "###/#../", 0);
}

TEST(text_around_a_map_is_no_part_of_it) {
    static const char *const AROUND[][2] = {
        {"", "\n@ = you\n+ = door\n# = wall\n< = up\n"},
        {"4 3\n", ""},
        {"```\n", "```\n"},
        {"", "Agent the Digger\nDlvl:1 $:0 HP:14(14) Pw:2(2) AC:-9\n"}};
    for (size_t i = 0; i < COUNT_OF(AROUND); i++) {
        char text[256];
        snprintf(text, sizeof text, "%s####\n#..#\n####\n%s", AROUND[i][0], AROUND[i][1]);
        check_map("a.txt", text, "", "####/#..#/####/", 0);
    }
}

TEST(a_few_dots_do_not_change_the_dialect) {
    check_map("a.txt", "+--+--+\n|S.|  |\n+ .+  +\n| ...E|\n+--+--+\n", "", "../../", 0);
    check_map("a.txt", "######\n#@$ .#\n#  ###\n####\n", "", "######/#....#/#..###/######/", 0);
}

TEST(a_door_adds_no_wall_and_no_pillar) {
    Scene *open = open_scene(write_text("a.txt", "#######\n#.....#\n#.#.#.#\n#######\n"), PLAIN);
    Scene *shut = open_scene(write_text("a.txt", "#######\n#.++..#\n#.#+#.#\n#######\n"), PLAIN);
    assert_int_equal(figure(shut, "/dungeon/doors"), 3);
    assert_int_equal(figure(shut, "/dungeon/walls"), figure(open, "/dungeon/walls"));
    assert_int_equal(figure(shut, "/dungeon/pillars"), figure(open, "/dungeon/pillars"));
    assert_int_equal(figure(shut, "/dungeon/regions"), 1);
    scene_destroy(open);
    scene_destroy(shut);
}

TEST(a_maze_has_thin_walls_and_keeps_its_gaps) {
    Scene *scene = open_scene(
        write_text("m.txt",
                   "+---+---+---+\n    |       |\n+   +---+   +\n|           |\n+---+---+---+\n"),
        PLAIN);
    const Dungeon *dungeon = scene_dungeon(scene);
    assert_string_equal(plan_of(scene), ".../.../");
    assert_int_equal(figure(scene, "/dungeon/walls"), 11);
    assert_int_equal(dungeon_edge(dungeon, (Cell){0}, SIDE_LEFT), 0);
    assert_true(dungeon_has_thin_wall(dungeon, (Cell){0}, SIDE_RIGHT));
    assert_true(dungeon_has_thin_wall(dungeon, (Cell){1, 0, 0}, SIDE_DOWN));
    scene_destroy(scene);
}

TEST(deep_water_is_not_floor_and_is_not_crossed) {
    write_text("a.map", "type octile\r\nwidth 4\r\nheight 2\r\nmap\r\n.WGS \r\n\r\n@OTT\r\n");
    Scene *scene = open_scene("a.map", "route.from=0,0 route.to=3,0");
    assert_string_equal(plan_of(scene), ".W../####/");
    assert_int_equal(figure(scene, "/dungeon/regions"), 2);
    assert_true(isnan(figure(scene, "/route/length")));
    scene_destroy(scene);
}

static const char WATABOU[] =
    "{\"title\": \"Low\\nHall\", \"rects\": [{\"x\": -3, \"y\": -1, \"w\": 2, \"h\": 2}, {\"x\": "
    "-1, \"y\": 0, \"w\": 1, \"h\": 1},"
    " {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 1}], \"doors\": [{\"x\": -1, \"y\": 0, \"type\": 6}, "
    "{\"x\": 1, \"y\": 0, \"type\": 3}],"
    " \"water\": [{\"x\": -3, \"y\": -1}, {\"x\": 1, \"y\": -1}], \"columns\": [{\"x\": -2.2, "
    "\"y\": 0}],"
    " \"notes\": [{\"text\": \"100%s wet\", \"pos\": {\"x\": -1.5, \"y\": -0.5}}]}";

TEST(watabou_maps_keep_their_notes_for_the_game_master) {
    check_map("w.json", WATABOU, "", "~.###/...../", 1);
    for (int for_players = 0; for_players < 2; for_players++) {
        Scene *scene = open_scene("w.json", "dungeon.player_view=%d", for_players);
        Status status;
        scene_inspect(scene, &(Point){0.5, 1.5, 0}, &status);
        assert_string_equal(status.title, "Low Hall");
        assert_int_equal(strstr(status.hover, "1: room") == NULL, for_players); // behind the door
        assert_int_equal(strstr(status.hover, "100%s wet") == NULL, for_players);
        assert_true(cell_equal(scene_dungeon(scene)->entrance, (Cell){4, 1, 0}));
        scene_destroy(scene);
    }
}

TEST(donjon_maps_go_by_their_own_bits) {
    check_map("d.json",
              "{\"cell_bit\": {\"room\": 1, \"corridor\": 2, \"arch\": 4, \"locked\": 8, "
              "\"trapped\": 16, \"room_id\": 224},"
              " \"settings\": {\"bleed\": 1}, \"cells\": [[0, 0, 0, 0, 0], [33, 6, 10, 2, 18], "
              "[33, 0, 0, 0, 2]]}",
              "", "#####/...../.###./", 2);
}

TEST(a_rotunda_is_round_and_a_note_gives_its_room_its_number) {
    check_map(
        "w.json",
        "{\"rects\": [{\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 3}, {\"x\": 2, \"y\": 1, \"w\": 1, "
        "\"h\": 1}, "
        "{\"x\": 3, \"y\": 0, \"w\": 3, \"h\": 3, \"rotunda\": true}],"
        " \"notes\": [{\"text\": \"A well.\", \"ref\": \"1\", \"pos\": {\"x\": 4.5, \"y\": 1.5}}]}",
        "", "..##.#/....../..##.#/", 0);
    Scene *scene = open_scene("w.json", PLAIN);
    FOR_EACH_STORED_CELL(scene_dungeon(scene), corner) {
        const int8_t *bend = dungeon_cell(scene_dungeon(scene), corner)->bend;
        if (corner.x > 3 && dungeon_joint(scene_dungeon(scene), corner, false)) {
            assert_near(hypot(corner.x + (double)bend[0] / BEND_UNIT - 4.5,
                              corner.y + (double)bend[1] / BEND_UNIT - 1.5),
                        1.6, 0.05);
        }
    }
    Status status;
    scene_inspect(scene, &(Point){4.5, 1.5, 0}, &status);
    assert_contains(status.hover, "1: round");
    assert_contains(status.hover, "1. A well.");
    scene_destroy(scene);
}

TEST(a_donjon_map_without_stairs_starts_at_its_egress) {
    Scene *scene = open_scene(
        write_text("d.json",
                   "{\"cell_bit\": {\"room\": 1, \"corridor\": 2}, \"settings\": {\"bleed\": 1},"
                   " \"egress\": [{\"col\": 1, \"row\": 0}], \"cells\": [[0, 0, 0, 0, 0], [2, 2, "
                   "2, 2, 2]]}"),
        PLAIN);
    assert_true(cell_equal(scene_dungeon(scene)->entrance, (Cell){2, 1, 0}));
    scene_destroy(scene);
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
        char *text = NULL;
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

TEST(maps_that_cannot_be_read_name_the_place_and_the_cause) {
    static const char *const CASES[][3] = {
        {"b.txt", "\n \n", "empty"},
        {"b.txt", "###\n###\n", "no floor"},
        {"b.txt", "###\n#.\t#\n", "line 2, column 3: a tab"},
        {"b.txt", "Dear reader\nthis is a letter\n", "not a map"},
        {"b.txt", "+--+--+\n| |   |\n+--+--+\n", "line 2, column 3"},
        {"b.map", "type octile\nheight 2\nwidth 2\nmap\n..\n", "1 of its 2 rows"},
        {"b.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.", "line 6"},
        {"b.map", "type octile\nheight 1\nwidth 2\nmap\n.?\n", "column 2"},
        {"b.map", "type octile\nheight 99999999999\nwidth 2\nmap\n", "limit"},
        {"b.json", "{\"rects\": [{\"x\": 0, \"y\": 0, \"w\": 1}]}", "rects[0]: \"h\" is missing"},
        {"b.json", "{\"rects\": [{\"x\": 0, \"y\": 0, \"w\": 5000, \"h\": 1}]}", "limit"},
        {"b.json", "{\"cell_bit\": {\"room\": 1, \"corridor\": 2}, \"cells\": [[1, 1], [1]]}",
         "cells[1]"},
        {"b.tmx", "<map orientation='staggered'/>", "staggered"},
        {"b.tmx",
         "<map width='2' height='1'>\n<layer name='a' width='2' height='1'><data "
         "encoding='csv'>1</data></layer></map>",
         "layer 'a': there are 1 tiles"},
        {"b.tmx", "<map><layer", "bad XML"},
        {"b.tmj", "{\"orientation\": \"hexagonal\", \"layers\": []}", "hexagonal"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(refusal_of(write_text(CASES[i][0], CASES[i][1]), ""), CASES[i][2]);
    }
    assert_contains(refusal_of(write_bytes("b.txt", "\xFF\xFE#\0.\0", 6), ""), "UTF-16");
}

static Scene *written_and_read(const Scene *scene, MapWriter *write, const char *name,
                               Notice *notice) {
    uint8_t *bytes = NULL;
    Error error;
    assert_true(write(scene_dungeon(scene), 0, sink_to_array(&bytes), notice, &error));
    write_bytes(name, bytes, arrlenu(bytes));
    arrfree(bytes);
    return open_scene(name, PLAIN);
}

static void check_round_trip(Scene *scene, MapWriter *write, const char *name) {
    Notice notice = {""};
    Scene *copy = written_and_read(scene, write, name, &notice);
    const Dungeon *before = scene_dungeon(scene);
    const Dungeon *after = scene_dungeon(copy);
    const int32_t scale = strstr(notice.text, "double") ? 2 : 1;
    for (int32_t i = 0; i < before->size.x * before->size.y; i++) {
        const Cell cell = {i % before->size.x, i / before->size.x, 0};
        const Cell there = {scale * cell.x + scale - 1, scale * cell.y + scale - 1, 0};
        assert_int_equal(dungeon_is_floor(after, there), dungeon_is_floor(before, cell));
        if (dungeon_is_floor(before, cell)) {
            assert_int_equal(dungeon_ways(after, there), dungeon_ways(before, cell));
        }
        if (write == tmj_write) {
            assert_memory_equal(dungeon_cell(after, cell), dungeon_cell(before, cell),
                                3); // ground and edges
            assert_int_equal(dungeon_cell(after, cell)->prop, dungeon_cell(before, cell)->prop);
        }
    }
    assert_int_equal(figure(copy, "/dungeon/doors"),
                     write == moving_ai_write ? 0 : figure(scene, "/dungeon/doors"));
    assert_int_equal(figure(copy, "/dungeon/loops"), figure(scene, "/dungeon/loops"));
    scene_destroy(copy);
}

TEST(written_maps_read_back_the_same) {
    static const char *const STYLES[] = {"dungeon", "maze", "caves"};
    for (int seed = 0; seed < 30; seed++) {
        Scene *scene = open_scene(STYLES[seed % 3], "seed=%d dungeon.size=%d,%d", seed,
                                  seed ? 12 + seed : 600, seed ? 25 : 500);
        check_round_trip(scene, text_map_write, "out.txt");
        check_round_trip(scene, moving_ai_write, "out.map");
        check_round_trip(scene, tmj_write, "out.tmj");
        scene_destroy(scene);
    }
}

TEST(a_text_map_is_written_as_it_was_read) {
    static const char MAP[] =
        "The Old Well\n#########\n#<.D#.~~#\n#W$^+.k}#\n##S###.>#\n##.######\n";
    Scene *scene = open_scene(write_text("in.txt", MAP), PLAIN);
    uint8_t *bytes = NULL;
    Notice notice = {""};
    Error error;
    assert_true(text_map_write(scene_dungeon(scene), 0, sink_to_array(&bytes), &notice, &error));
    arrput(bytes, 0);
    assert_string_equal((const char *)bytes, MAP);
    assert_string_equal(notice.text, "");
    arrfree(bytes);
    scene_destroy(scene);
}

TEST(keys_that_a_source_cannot_use_are_named) {
    const char *const cases[][3] = {
        {write_text("room.txt", "###\n#.#\n###\n"), "map.walls=rock", "only for Tiled"},
        {write_text("room.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"), "map.legend=o=floor",
         "only for text"},
        {"life", "life.cells=1,2", "only with life.start=cells"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = open_scene(cases[i][0], "%s", cases[i][1]);
        assert_contains(scene_take_notice(scene).text, cases[i][2]);
        scene_destroy(scene);
    }
}

TEST(a_long_note_and_title_are_kept_whole) {
    char words[3001] = "";
    memset(words, 'w', sizeof words - 1);
    char text[8000];
    snprintf(
        text, sizeof text,
        "{\"title\": \"%s.\", \"rects\": [{\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}], \"notes\": "
        "[{\"text\": \"%s!\", \"pos\": {\"x\": 9, \"y\": 0.5}}]}",
        words, words);
    Scene *scene = open_scene(write_text("long.json", text), PLAIN);
    Packed packed = scene_pack(scene, PACK_QUICKLY);
    scene_restore(scene, packed);
    Scene *copy = written_and_read(scene, tmj_write, "long.tmj", &(Notice){""});
    assert_string_equal(scene_dungeon(copy)->title + 2999, "w.");
    assert_string_equal(scene_dungeon(copy)->notes[0].text + 2999, "w!");
    Status status;
    scene_inspect(copy, &(Point){1.5, 0.5, 0}, &status);
    assert_contains(status.hover, "ww…");
    arrfree(packed.data);
    scene_destroy(scene);
    scene_destroy(copy);
}

TEST(signs_that_would_be_misread_are_written_plainly_and_that_is_said) {
    Scene *scene = open_scene(write_text("in.txt", "#####\n#@@@#\n#@@@#\n#@@@#\n#...#\n#####\n"),
                              "map.legend=@=item");
    Notice notice = {""};
    Scene *copy = written_and_read(scene, text_map_write, "out.txt", &notice);
    assert_int_equal(figure(copy, "/dungeon/floor_cells"), 12);
    assert_contains(notice.text, "each item is a '!'");
    scene_destroy(scene);
    scene_destroy(copy);
}

TEST(a_tiled_map_larger_than_json_may_be_opens_again) {
    Scene *scene = open_scene("maze", "dungeon.size=600,600");
    Scene *copy = written_and_read(scene, tmj_write, "large.json", &(Notice){""});
    assert_true(scene_ground_file(copy).size >> 20 >= JSON_MAX_MEGABYTES);
    assert_int_equal(figure(copy, "/dungeon/walls"), figure(scene, "/dungeon/walls"));
    scene_destroy(scene);
    scene_destroy(copy);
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
    assert_string_equal(scene_dungeon(scene)->notes[0].text, "last");
    scene_destroy(scene);
    assert_contains(refusal_of(write_long_list("{\"x\" 1}", ""), ""), "item 101");
    assert_contains(refusal_of(write_long_list("{} {}", ""), ""), "item 101");
    assert_contains(refusal_of(write_long_list("{}", " \"x\": 1"), ""), "comma is missing");
    assert_contains(refusal_of(write_long_list("{}", ", x"), ""), "line 101");
}

TEST(a_map_that_could_not_be_opened_is_not_written) {
    Scene *scene = open_scene("maze", "dungeon.size=2048,9");
    uint8_t *bytes = NULL;
    Error error;
    assert_false(
        moving_ai_write(scene_dungeon(scene), 0, sink_to_array(&bytes), &(Notice){""}, &error));
    assert_contains(error.message, "limit of 4096");
    scene_destroy(scene);
}

RUN_TESTS(CASE(a_rotunda_is_round_and_a_note_gives_its_room_its_number),
          CASE(a_donjon_map_without_stairs_starts_at_its_egress),
          CASE(a_long_note_and_title_are_kept_whole),
          CASE(signs_that_would_be_misread_are_written_plainly_and_that_is_said),
          CASE(a_tiled_map_larger_than_json_may_be_opens_again),
          CASE(a_long_list_of_objects_is_read_as_a_short_one_would_be),
          CASE(a_map_that_could_not_be_opened_is_not_written), CASE(text_dialects_are_told_apart),
          CASE(text_around_a_map_is_no_part_of_it), CASE(a_few_dots_do_not_change_the_dialect),
          CASE(a_door_adds_no_wall_and_no_pillar), CASE(a_maze_has_thin_walls_and_keeps_its_gaps),
          CASE(deep_water_is_not_floor_and_is_not_crossed),
          CASE(watabou_maps_keep_their_notes_for_the_game_master),
          CASE(donjon_maps_go_by_their_own_bits),
          CASE(tiled_layers_read_the_same_in_every_encoding),
          CASE(tiled_says_which_layers_it_took_and_lets_one_choose),
          CASE(maps_that_cannot_be_read_name_the_place_and_the_cause),
          CASE(written_maps_read_back_the_same), CASE(a_text_map_is_written_as_it_was_read),
          CASE(keys_that_a_source_cannot_use_are_named))
