#include <sys/stat.h>

#include "support.h"
#include <string.h>

static const char TANK[] =
    "{\"diorama\": 1, \"seed\": 7, // a comment\n"
    " \"ground\": {\"kind\": \"hex\", \"size\": [8, 5, 16], \"terrain\": \"empty\", \"fill\": [\n"
    "   {\"from\": [0, 0, 0], \"to\": [7, 4, 15], \"block\": \"stone\"},\n"
    "   {\"from\": [2, 2, 1], \"to\": [4, 2, 15], \"block\": \"air\"},\n"
    "   {\"from\": [4, 2, 12], \"to\": [2, 2, 1], \"block\": \"water\"}]},\n"
    " \"water\": {\"model\": \"blocks\", \"gauges\": [[3, 2, 1]]}}\n";

TEST(boxes_fill_in_order_with_both_corners) {
    Scene *scene = open_scene(write_text("tank.json", TANK), PLAIN);
    assert_int_equal(figure(scene, "/blocks/count"), 8 * 5 * 16 - 3 * 15);
    assert_int_equal(figure(scene, "/water/volume"), 3 * 12);
    assert_int_equal(figure(scene, "/water/gauges/0"), 13);
    assert_int_equal(scene_settings(scene)->seed, 7);
    scene_destroy(scene);
}

TEST(small_files_that_ask_for_vast_work_are_refused) {
    char *text = NULL;
    const Sink sink = sink_to_array((uint8_t **)&text);
    sink_print(
        sink, "{\"diorama\": 1, \"ground\": {\"kind\": \"cube\", \"fill\": [[0,0,0,0,0,0,\"air\"]");
    for (int i = 0; i < 9; i++) {
        sink_print(sink, ",[0,0,0,1023,1023,511,\"air\"]");
    }
    sink_print(sink, "]}}");
    assert_contains(refusal_of(write_bytes("fill.json", text, arrlenu(text)), ""),
                    "boxes are past the limit");
    memset(arraddnptr(text, 1000000), '{', 1000000);
    assert_contains(refusal_of(write_bytes("many.json", text, arrlenu(text)), ""),
                    "limit of 1000000 objects");
    arrfree(text);
}

TEST(a_maps_hash_sees_all_of_a_key_with_negative_parts) {
    int32_t keys[2][4] = {{-1, 1, -1, 1}, {-1, 2, -1, 1}};
    for (size_t size = 8; size <= 16; size += 4) {
        assert_int_not_equal(stbds_hash_bytes(keys[0], size, 0),
                             stbds_hash_bytes(keys[1], size, 0));
    }
}

TEST(a_nested_key_is_its_dotted_name) {
    Scene *nested = open_scene(
        write_text("a.json", "{\"diorama\": 1, \"dungeon\": {\"size\": [20, 12]}}"), PLAIN);
    Scene *dotted = open_scene(
        write_text("B.JSON", "\xEF\xBB\xBF{\"diorama\": 1,\r\n\"dungeon.size\": \"20, 12\"}\r\n"),
        PLAIN);
    Scene *set = open_scene("dungeon", "seed=1 dungeon.size=20,12 walkers.count=0");
    assert_int_equal(scene_hash(nested), scene_hash(set));
    assert_int_equal(scene_hash(dotted), scene_hash(set));
    scene_destroy(nested);
    scene_destroy(dotted);
    scene_destroy(set);
}

TEST(a_ground_file_is_relative_to_its_scene) {
    mkdir("folder", 0700);
    write_text("folder/cell.txt", "###\n#.#\n###\n");
    Scene *scene = open_scene(
        write_text("folder/s.json", "{\"diorama\": 1, \"ground\": {\"file\": \"cell.txt\"}}"),
        PLAIN);
    assert_int_equal(figure(scene, "/dungeon/floor_cells"), 1);
    scene_destroy(scene);
}

TEST(bad_scene_files_are_refused_with_the_cause) {
    static const char *const CASES[][2] = {
        {"", "empty"},
        {"{\"diorama\": 1, \"seed\": ", "cut off"},
        {"{\"diorama\": 1}\n}", "line 2"},
        {"{\"diorama\": 1,\n\n  seed: 3}", "line 3"},
        {"[1]", "not an object"},
        {"{\"seed\": 1}", "\"diorama\": 1"},
        {"{\"diorama\": 2}", "version 2"},
        {"{\"diorama\": 1, \"dungeon\": {\"sise\": [9, 9]}}", "did you mean 'dungeon.size'"},
        {"{\"diorama\": 1, \"dungoen\": {}}", "unknown key"},
        {"{\"diorama\": 1, \"dungeon\": {\"loops\": NaN}}", "from 0 to 1"},
        {"{\"diorama\": 1, \"seed\": 99999999999999999999999}", "seed"},
        {"{\"diorama\": 1, \"seed\": null}", "null"},
        {"{\"diorama\": 1, \"dungeon\": {\"size\": [9.5, 9]}}", "whole numbers"},
        {"{\"diorama\": 1, \"ground\": {\"fill\": [{\"form\": [0, 0, 0]}]}}",
         "did you mean 'from'"},
        {"{\"diorama\": 1, \"ground\": {\"fill\": [{\"from\": [0, 0], \"to\": [0, 0, 0, 0], "
         "\"block\": \"air\"}]}}",
         "3 values"},
        {"{\"diorama\": 1, \"life\": {\"size\": [9, 9]}, \"dungeon\": {\"loops\": 0}}",
         "different kinds"},
        {"{\"diorama\": 1, \"ground\": {\"file\": \"bad.json\"}}", "cannot be the ground"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *message = refusal_of(write_text("bad.json", CASES[i][0]), "");
        assert_contains(message, "bad.json");
        assert_contains(message, CASES[i][1]);
    }
}

TEST(bad_values_are_refused_with_the_cause) {
    assert_contains(refusal_of("dungeno", ""), "did you mean 'dungeon'");
    assert_contains(refusal_of("missing.map", ""), "No such file");
    assert_contains(refusal_of(write_text("map.xyz", "#.#"), ""), "--format");
    assert_contains(refusal_of("dungeon", "dungeon.size=8,9"), "from 9 to 4096");
    assert_contains(refusal_of("dungeon", "dungeon.level=2"), "no storey 2");
    assert_contains(refusal_of("life", "dungeon.size=9,9"), "does not apply");
    assert_contains(refusal_of("water-blocks", "ground.size=4096,4096,4096"), "limit");
    assert_contains(refusal_of("water-blocks", "ground.fill=0,0,0,999,0,0,stone"), "outside");
    assert_contains(refusal_of("water-blocks", "ground.fill=0,0,0,1,1,1,cheese"), "stone");
    assert_contains(refusal_of("water-blocks", "water.gauges=1,2,999"), "outside");
}

TEST(every_value_reads_back_as_it_is_printed) {
    Scene *scene =
        open_scene(write_text("tank.json", TANK), "route.from=1,2 route.to=3,2,1 view.time=7.25");
    Settings settings = settings_copy(scene_settings(scene));
    for (const SettingsGroup *group = SETTINGS_GROUPS; group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            char before[256];
            char after[256];
            Error error;
            param_format(param, group_settings(group, &settings), before, sizeof before);
            assert_true(settings_set(&settings, param->name, before, &error));
            param_format(param, group_settings(group, &settings), after, sizeof after);
            assert_string_equal(before, after);
        }
    }
    settings_free(&settings);
    scene_destroy(scene);
}

TEST(text_from_files_cannot_drive_the_terminal) {
    const char *message =
        refusal_of(write_text("bad.json", "{\"diorama\": 1, \"\\u001b[2J\\u009b\\n\": 1}"), "");
    assert_null(strpbrk(message, "\x1B\x9B"));
    char cut[6];
    text_copy_plain(cut, sizeof cut, "abcd\xC3\xA9");
    assert_string_equal(cut, "abcd");
}

RUN_TESTS(CASE(boxes_fill_in_order_with_both_corners),
          CASE(small_files_that_ask_for_vast_work_are_refused),
          CASE(a_maps_hash_sees_all_of_a_key_with_negative_parts),
          CASE(a_nested_key_is_its_dotted_name), CASE(a_ground_file_is_relative_to_its_scene),
          CASE(bad_scene_files_are_refused_with_the_cause),
          CASE(bad_values_are_refused_with_the_cause),
          CASE(every_value_reads_back_as_it_is_printed),
          CASE(text_from_files_cannot_drive_the_terminal))
