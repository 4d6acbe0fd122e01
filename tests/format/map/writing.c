// Maps that are written open as they were.
#include "format/map/tiled.h"
#include "support/dungeons.h"

static Scene *written_and_read(const Scene *scene, MapWriter *write, const char *name,
                               Notice *notice) {
    uint8_t *bytes = nullptr;
    Error error;
    assert_true(write(dungeon_of(scene), 0, sink_to_array(&bytes), notice, &error));
    write_bytes(name, bytes, arrlenu(bytes));
    arrfree(bytes);
    return open_scene(name, PLAIN);
}

static void check_round_trip(Scene *scene, MapWriter *write, const char *name) {
    Notice notice = {""};
    Scene *copy = written_and_read(scene, write, name, &notice);
    const Dungeon *before = dungeon_of(scene);
    const Dungeon *after = dungeon_of(copy);
    const int32_t scale = strstr(notice.text, "double") ? 2 : 1;
    for (int32_t i = 0; i < before->size.x * before->size.y; i++) {
        const Cell cell = {i % before->size.x, i / before->size.x, 0};
        const Cell there = {scale * cell.x + scale - 1, scale * cell.y + scale - 1, 0};
        assert_int_equal(dungeon_is_floor(after, there), dungeon_is_floor(before, cell));
        if (dungeon_is_floor(before, cell)) {
            assert_int_equal(dungeon_ways(after, there), dungeon_ways(before, cell));
        }
        if (write == tmj_write && dungeon_is_floor(before, cell)) {
            assert_int_equal(dungeon_cell(after, cell)->marks & MARK_SOLID,
                             dungeon_cell(before, cell)->marks & MARK_SOLID);
            assert_memory_equal(dungeon_cell(after, cell), dungeon_cell(before, cell),
                                3); // ground and edges
            assert_int_equal(dungeon_cell(after, cell)->feature,
                             dungeon_cell(before, cell)->feature);
        }
    }
    for (ptrdiff_t i = 0; write == tmj_write && i < arrlen(before->rooms); i++) {
        assert_string_equal(after->rooms[i].name, before->rooms[i].name);
        assert_string_equal(after->rooms[i].note, before->rooms[i].note);
    }
    assert_int_equal(figure(copy, "/dungeon/doors"),
                     write == moving_ai_write ? 0 : figure(scene, "/dungeon/doors"));
    assert_int_equal(figure(copy, "/dungeon/loops"), figure(scene, "/dungeon/loops"));
    scene_destroy(copy);
}

TEST(written_maps_read_back_the_same) {
    static const char *const STYLES[] = {"rooms", "maze", "caves", "adventure"};
    for (int seed = 0; seed < 30; seed++) {
        Scene *scene =
            open_scene("dungeon", "seed=%d dungeon.theme=keep dungeon.style=%s dungeon.size=%d,%d",
                       seed, STYLES[seed % 4], seed ? 12 + seed : 600, seed ? 25 : 500);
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
    uint8_t *bytes = nullptr;
    Notice notice = {""};
    Error error;
    assert_true(text_map_write(dungeon_of(scene), 0, sink_to_array(&bytes), &notice, &error));
    arrput(bytes, 0);
    assert_string_equal((const char *)bytes, MAP);
    assert_string_equal(notice.text, "");
    arrfree(bytes);
    scene_destroy(scene);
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
    assert_string_equal(dungeon_of(copy)->title + 2999, "w.");
    assert_string_equal(dungeon_of(copy)->notes[0].text + 2999, "w!");
    Status status;
    scene_inspect(copy, &(Point){1.5, 0.5, 0}, &status);
    assert_contains(status.hover, "ww!");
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

TEST(a_map_that_could_not_be_opened_is_not_written) {
    Scene *scene = open_scene("maze", "dungeon.size=2048,9");
    uint8_t *bytes = nullptr;
    Error error;
    assert_false(
        moving_ai_write(dungeon_of(scene), 0, sink_to_array(&bytes), &(Notice){""}, &error));
    assert_contains(error.message, "limit of 4096");
    scene_destroy(scene);
}

RUN_TESTS(CASE(written_maps_read_back_the_same), CASE(a_text_map_is_written_as_it_was_read),
          CASE(a_long_note_and_title_are_kept_whole),
          CASE(signs_that_would_be_misread_are_written_plainly_and_that_is_said),
          CASE(a_tiled_map_larger_than_json_may_be_opens_again),
          CASE(a_map_that_could_not_be_opened_is_not_written))
