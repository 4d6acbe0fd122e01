// The tilesets and templates that a Tiled map refers to.
#include <sys/stat.h>
#include <unistd.h>

#include "runner/load.h"
#include "runner/save.h"
#include "support/tiled_maps.h"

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
    uint8_t *save = nullptr;
    Error error;
    assert_true(save_write(scene, sink_to_array(&save), &error));
    scene_destroy(scene);
    assert_int_equal(unlink("sets/solid.tsx") + unlink("sets/door.tx") + unlink("sets/chest.tj") +
                         rmdir("sets"),
                     0);

    scene = open_scene(write_bytes("t.dio", save, arrlenu(save)), PLAIN);
    Settings afresh = settings_copy(scene_settings(scene));
    afresh.resumes = false;
    Scene *rebuilt = scene_load(&afresh, nullptr, &error);
    const Dungeon *dungeon = dungeon_of(rebuilt);
    assert_string_equal(plan_of(rebuilt), BLOCKED);
    assert_int_equal(dungeon_edge(dungeon, (Cell){2, 0, 0}, SIDE_LEFT), DOOR_SECRET);
    assert_int_equal(dungeon_get(dungeon, (Cell){}).feature, FEATURE_CHEST);
    assert_int_equal(dungeon_get(dungeon, (Cell){3, 0, 0}).feature, FEATURE_CHEST);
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
    Assignment *held = nullptr;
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

    uint8_t *text = nullptr;
    sink_print(sink_to_array(&text),
               "<map width='4' height='3' tilewidth='10' tileheight='10'>" GROUND OBJECTS(
                   "", "<object template='%0*d.tx'/>") "</map>",
               2 * PATH_SIZE + 20, 0);
    Scene *scene = open_scene(write_bytes("long.tmx", text, arrlenu(text)), PLAIN);
    assert_contains(scene_take_notice(scene).text, "which is missing");
    scene_destroy(scene);
    arrfree(text);
}

RUN_TESTS(CASE(tilesets_and_templates_are_followed_and_travel_with_a_save),
          CASE(a_reference_takes_in_nothing_but_a_tileset_or_a_template),
          CASE(a_reference_may_be_spelt_for_windows_or_be_longer_than_any_path))
