// Scene files, read and written.
#include <sys/stat.h>

#include "format/codec/scene_file.h"
#include "runner/source.h"
#include "support/support.h"

TEST(small_files_that_ask_for_vast_work_are_refused) {
    char *text = nullptr;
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

TEST(a_nested_key_is_its_dotted_name) {
    Scene *nested = open_scene(
        write_text("a.json", "{\"diorama\": 1, \"dungeon\": {\"size\": [20, 12]}}"), PLAIN);
    Scene *dotted = open_scene(
        write_text("B.JSON", "\xEF\xBB\xBF{\"diorama\": 1,\r\n\"dungeon.size\": \"20, 12\"}\r\n"),
        PLAIN);
    Scene *set =
        open_scene("dungeon", "seed=1 dungeon.style=rooms dungeon.size=20,12 walkers.count=0");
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

TEST(text_from_files_cannot_drive_the_terminal) {
    const char *message =
        refusal_of(write_text("bad.json", "{\"diorama\": 1, \"\\u001b[2J\\u009b\\n\": 1}"), "");
    assert_null(strpbrk(message, "\x1B\x9B"));
    char cut[6];
    text_copy_plain(cut, sizeof cut, "abcd\xC3\xA9");
    assert_string_equal(cut, "abcd");
}

TEST(a_written_scene_file_gives_the_same_scene) {
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene =
            open_scene(bundled.name, "seed=9223372036854775807 view.time=0.30000000000000004");
        Assignment *before = settings_list(scene_settings(scene));
        uint8_t *text = nullptr;
        scene_file_write(before, settings_param, nullptr, sink_to_array(&text));
        Scene *again = open_scene(write_bytes("written.json", text, arrlenu(text)), PLAIN);
        Assignment *after = settings_list(scene_settings(again));
        for (ptrdiff_t i = 0; i < arrlen(before); i++) {
            assert_string_equal(before[i].value, after[i].value);
        }
        assert_int_equal(scene_hash(scene), scene_hash(again));
        arrfree(text);
        assignments_free(&before);
        assignments_free(&after);
        scene_destroy(scene);
        scene_destroy(again);
    }
}

RUN_TESTS(CASE(small_files_that_ask_for_vast_work_are_refused),
          CASE(a_nested_key_is_its_dotted_name), CASE(a_ground_file_is_relative_to_its_scene),
          CASE(bad_scene_files_are_refused_with_the_cause),
          CASE(text_from_files_cannot_drive_the_terminal),
          CASE(a_written_scene_file_gives_the_same_scene))
