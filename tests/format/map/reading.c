// The maps of Moving AI, Watabou and donjon, and what is said of any that cannot be read.
#include "support/dungeons.h"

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
        assert_int_equal(strstr(status.hover, "1: room") == nullptr,
                         for_players); // behind the door
        assert_int_equal(strstr(status.hover, "100%s wet") == nullptr, for_players);
        assert_true(cell_equal(dungeon_of(scene)->entrance, (Cell){4, 1, 0}));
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
    FOR_EACH_STORED_CELL(dungeon_of(scene), corner) {
        const int8_t *bend = dungeon_cell(dungeon_of(scene), corner)->bend;
        if (corner.x > 3 && dungeon_joint(dungeon_of(scene), corner, false)) {
            assert_near(hypot(corner.x + (double)bend[0] / BEND_UNIT - 4.5,
                              corner.y + (double)bend[1] / BEND_UNIT - 1.5),
                        1.6, 0.05);
        }
    }
    Status status;
    scene_inspect(scene, &(Point){4.5, 1.5, 0}, &status);
    assert_contains(status.hover, "1: round");
    assert_contains(status.hover, "\nA well.");
    scene_destroy(scene);
}

TEST(a_donjon_map_without_stairs_starts_at_its_egress) {
    Scene *scene = open_scene(
        write_text("d.json",
                   "{\"cell_bit\": {\"room\": 1, \"corridor\": 2}, \"settings\": {\"bleed\": 1},"
                   " \"egress\": [{\"col\": 1, \"row\": 0}], \"cells\": [[0, 0, 0, 0, 0], [2, 2, "
                   "2, 2, 2]]}"),
        PLAIN);
    assert_true(cell_equal(dungeon_of(scene)->entrance, (Cell){2, 1, 0}));
    scene_destroy(scene);
}

TEST(a_donjon_room_keeps_its_number_monsters_treasure_and_doors) {
    Scene *scene = open_scene(
        write_text(
            "d.json",
            "{\"cell_bit\": {\"room\": 1, \"corridor\": 2, \"room_id\": 12}, \"cells\": [[9, 9], "
            "[9, 9]],"
            " \"details\": {\"history\": \"Dug by moles\"}, \"wandering_monsters\": {\"1\": \"A "
            "bat\"},"
            " \"rooms\": [null, null, {\"doors\": {\"east\": [{\"desc\": \"Stuck (DC 10)\"}]},"
            " \"contents\": {\"summary\": \"Rats\", \"detail\": {\"monster\": [\"3 x Rat (cr 0)\", "
            "\"--\","
            " \"Treasure: 4 cp;\\n   1 gp\"], \"hidden_treasure\": [\"A box\"]}}}]}"),
        PLAIN);
    const Dungeon *dungeon = dungeon_of(scene);
    assert_int_equal(dungeon->rooms[0].number, 2);
    assert_string_equal(
        dungeon->rooms[0].note,
        "Rats. Monsters: 3 x Rat (cr 0). Treasure: 4 cp; 1 gp. Hidden treasure: A box. "
        "East door: Stuck (DC 10).");
    assert_string_equal(dungeon->notes[0].text, "Dug by moles. Wandering monster 1: A bat.");
    scene_destroy(scene);
}

TEST(a_map_gets_furniture_only_from_a_theme_that_is_named) {
    const char *map = write_text("hall.txt", "########\n#<.....#\n#......#\n#.....>#\n########\n");
    Scene *bare = open_scene(map, PLAIN);
    Scene *furnished = open_scene(map, "dungeon.theme=temple");
    assert_int_equal(figure(bare, "/dungeon/props"), 0);
    assert_true(figure(furnished, "/dungeon/props") > 0 && dungeon_of(furnished)->rooms[0].name);
    assert_int_equal(figure(furnished, "/dungeon/floor_cells"),
                     figure(bare, "/dungeon/floor_cells"));
    scene_destroy(bare);
    scene_destroy(furnished);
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

RUN_TESTS(CASE(deep_water_is_not_floor_and_is_not_crossed),
          CASE(watabou_maps_keep_their_notes_for_the_game_master),
          CASE(donjon_maps_go_by_their_own_bits),
          CASE(a_rotunda_is_round_and_a_note_gives_its_room_its_number),
          CASE(a_donjon_map_without_stairs_starts_at_its_egress),
          CASE(a_donjon_room_keeps_its_number_monsters_treasure_and_doors),
          CASE(a_map_gets_furniture_only_from_a_theme_that_is_named),
          CASE(maps_that_cannot_be_read_name_the_place_and_the_cause),
          CASE(keys_that_a_source_cannot_use_are_named))
