// What is exported for players, and exports that are cancelled.
#include <sys/stat.h>

#include "output/export.h"
#include "output/shot.h"
#include "support/dungeons.h"

static Notice make(Scene *scene, const char *path) {
    Error error;
    Notice notice = {""};
    const bool is_made =
        path_has_extension(path, "png")
            ? shot_save(scene, &(Shot){160, 120, QUALITY_DRAFT}, path, nullptr, &error)
            : export_scene(scene, path, nullptr, &notice, &error);
    if (!is_made) {
        fail_msg("%s", error.message);
    }
    return notice;
}

static bool make_the_same(Scene *one, Scene *other, const char *path) {
    Error error;
    Bytes first = {};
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

TEST(a_cancelled_export_leaves_no_file_and_spoils_no_later_one) {
    static const char *const FILES[] = {"out/a.glb", "out/a.obj", "out/a.dd2vtt"};
    static const char SMALL[] = "dungeon.size=16,14 dungeon.table_pixels=20";
    mkdir("out", 0700);
    Scene *scene = open_scene("dungeon", "%s", SMALL);
    Progress progress = {.cancelled = true};
    Error error;
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_false(export_scene(scene, FILES[i], &progress, &(Notice){""}, &error));
        assert_contains(error.message, "interrupted");
        assert_int_equal(count_files("out"), 0);
    }
    assert_false(
        export_scene(scene, write_text("old.glb", "old"), &progress, &(Notice){""}, &error));
    assert_true(file_holds("old.glb", (Bytes){(const uint8_t *)"old", 3}));
    Scene *untouched = open_scene("dungeon", "%s", SMALL);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_true(make_the_same(scene, untouched, FILES[i]));
    }
    scene_destroy(scene);
    scene_destroy(untouched);
}

RUN_TESTS(CASE(every_picture_and_export_is_that_of_a_dungeon_with_no_secrets),
          CASE(a_cancelled_export_leaves_no_file_and_spoils_no_later_one))
