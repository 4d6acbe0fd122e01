// Tabletop maps line up, keep their secrets and suit Foundry.
#include "format/codec/unpack.h"
#include "output/export.h"
#include "support/commands.h"
#include "support/dungeons.h"
#include "support/images.h"

static json_object *tabletop_of(const char *map, Image *image) {
    Scene *scene = open_scene(write_text("map.tmj", map),
                              "dungeon.table_pixels=32 walkers.count=2 view.time=12");
    Error error;
    if (!strstr(map, "secret")) {
        use_door(scene, (Point){2.1, 1.5, 0});
    }
    assert_true(export_scene(scene, "map.dd2vtt", nullptr, &(Notice){""}, &error));
    scene_destroy(scene);
    json_object *root = json_object_from_file("map.dd2vtt");
    uint8_t *png = nullptr;
    assert_true(base64_decode(json_text(root, "image"), &png, &error));
    *image = decoded(png, arrlenu(png));
    arrfree(png);
    return root;
}

static double number_at(json_object *root, const char *pointer) {
    json_object *found = nullptr;
    assert_int_equal(json_pointer_get(root, pointer, &found), 0);
    return json_object_get_double(found);
}

TEST(a_tabletop_map_lines_up_to_the_pixel_and_shows_no_secret) {
#define PLAN(more)                                                                                 \
    "{\"width\": 6, \"height\": 3, \"tilewidth\": 1, \"tileheight\": 1, \"layers\": [{\"type\": "  \
    "\"tilelayer\", \"name\": \"floor\", \"width\": 6, \"height\": 3, "                            \
    "\"data\": [1,1,1,1,1,1, 1,1,1,1,1,1, 1,1,1,1,1,1]}, {\"objects\": [{\"type\": \"way up\", "   \
    "\"x\": 5.5, \"y\": 0.5}, {\"type\": \"way down\", \"x\": 5.5, \"y\": 2.5},"                   \
    "{\"type\": \"thin wall\", \"x\": 2, \"y\": 0, \"polyline\": [{\"x\": 0, \"y\": 0}, {\"x\": "  \
    "0, \"y\": 3}]}" more "]}]}"
    Image plain;
    Image secret;
    json_object *without = tabletop_of(PLAN(""), &plain);
    json_object *with =
        tabletop_of(PLAN(", {\"type\": \"door\", \"name\": \"secret\", \"x\": 2, "
                         "\"y\": 1, \"polyline\": [{\"x\": 0, \"y\": 0}, {\"x\": 0, \"y\": 1}]}"),
                    &secret);
    assert_int_equal(plain.width, 6 * 32);
    assert_int_equal(plain.height, 3 * 32);
    assert_memory_equal(plain.pixels, secret.pixels, 4 * 6 * 32 * 3 * 32);
    assert_int_equal(json_length(json_member(with, "portals")), 0);
    Image opened_door;
    json_object *open =
        tabletop_of(PLAN(", {\"type\": \"door\", \"x\": 2, \"y\": 1, "
                         "\"polyline\": [{\"x\": 0, \"y\": 0}, {\"x\": 0, \"y\": 1}]}"),
                    &opened_door);
    assert_near(number_at(open, "/portals/0/position/x"), 2, 0);
    assert_near(number_at(open, "/portals/0/position/y"), 1.5, 0);
    assert_near(number_at(open, "/portals/0/rotation"), M_PI_2, 1e-5);
    assert_near(number_at(open, "/portals/0/closed"), 1, 0);
    json_object_put(open);
    free(opened_door.pixels);
    // The wall at x = 2 is a quarter of a cell thick, and lighter than the floor at its foot.
    for (int side = -1; side <= 1; side += 2) {
        assert_true(pixel_of(&plain, 64 + side * 3.5, 44)[2] >
                    pixel_of(&plain, 64 + side * 4.5, 44)[2] + 20);
    }
    json_object_put(with);
    json_object_put(without);
    free(plain.pixels);
    free(secret.pixels);
}

static Notice make(Scene *scene, const char *path) {
    Error error;
    Notice notice = {""};
    if (!export_scene(scene, path, nullptr, &notice, &error)) {
        fail_msg("%s", error.message);
    }
    return notice;
}

TEST(a_tabletop_keeps_the_vault_behind_a_wall_and_says_where) {
    Scene *scene = open_crypt(true, "");
    assert_contains(make(scene, "a.dd2vtt").text, "top left: 5,2|6,2");
    const Dungeon *shown = shown_dungeon(scene, PURPOSE_TABLETOP);
    assert_true(dungeon_is_floor(shown, (Cell){8, 2, 0}));
    assert_int_equal(dungeon_edge(shown, (Cell){5, 2, 0}, SIDE_RIGHT), EDGE_WALL);
    scene_destroy(scene);
}

TEST(a_tabletops_cells_shrink_no_further_than_foundry_allows) {
    Scene *scene = open_scene("caves", "dungeon.size=200,9");
    assert_contains(make(scene, "a.dd2vtt").text, "a cell has 50 pixels");
    scene_destroy(scene);
    scene = open_scene("caves", "dungeon.size=500,9");
    assert_contains(make(scene, "a.dd2vtt").text, "a cell has 20 pixels");
    scene_destroy(scene);
    scene = open_scene("caves", "dungeon.size=900,9");
    Error error;
    assert_false(export_scene(scene, "a.dd2vtt", nullptr, &(Notice){""}, &error));
    assert_contains(error.message, "dungeon.table_pixels=18");
    set(scene, "dungeon.table_pixels", "2");
    assert_contains(make(scene, "a.dd2vtt").text, "Foundry needs 20");
    scene_destroy(scene);
}

RUN_TESTS(CASE(a_tabletop_map_lines_up_to_the_pixel_and_shows_no_secret),
          CASE(a_tabletop_keeps_the_vault_behind_a_wall_and_says_where),
          CASE(a_tabletops_cells_shrink_no_further_than_foundry_allows))
