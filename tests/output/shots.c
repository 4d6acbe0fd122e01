// Posters, contact sheets, tabletop maps, and the command that repeats a view.
#include <png.h>
#include <string.h>

#include "format/codec/json.h"
#include "format/codec/unpack.h"
#include "output/command_line.h"
#include "output/export.h"
#include "output/headless.h"
#include "output/sheet.h"
#include "support.h"

static Image decoded(const void *data, size_t size) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&png, data, size));
    png.format = PNG_FORMAT_RGBA;
    const Image image = {(int32_t)png.width, (int32_t)png.height, true,
                         NEW_ARRAY(uint8_t, PNG_IMAGE_SIZE(png))};
    assert_true(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
    return image;
}

static Image opened(const char *path) {
    size_t size;
    Error error;
    uint8_t *data = file_read(path, &size, &error);
    const Image image = decoded(data, size);
    free(data);
    return image;
}

static const uint8_t *pixel_of(const Image *image, double x, double y) {
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

TEST(tiles_join_with_no_seam) {
    Scene *scene = open_scene("u-bend", "camera.zoom=3");
    Stage stage;
    const Frame frame = frame_of_scene(scene, &(Shot){4099, 531, QUALITY_DRAFT}, NULL, &stage);
    Error error;
    Headless *headless = headless_open(&error);
    Image tiled;
    assert_true(shot_take(headless_renderer(headless), &frame, &tiled, &error));
    uint8_t *whole = NEW_ARRAY(uint8_t, 4 * 4099 * 531);
    assert_true(renderer_draw(headless_renderer(headless), &frame, 0, &error));
    renderer_read(headless_renderer(headless), whole, 4099);
    int wrong = 0;
    for (int i = 0; i < 4 * 4099 * 531; i++) {
        wrong += abs(whole[i] - tiled.pixels[i]) > 6;
    }
    assert_in_range(wrong, 0, 600); // fewer than one seam would make
    free(whole);
    free(tiled.pixels);
    headless_close(headless);
    stage_free(&stage);
    scene_destroy(scene);
}

TEST(a_contact_sheet_holds_each_seed_as_its_own_shot_would) {
    Scene *scene = open_scene("maze", "seed=8 dungeon.size=12,12");
    Error error;
    assert_true(sheet_save(scene_settings(scene),
                           &(Sheet){5, 4, 0, NULL, {248, 168, QUALITY_DRAFT}}, "sheet.png", NULL,
                           &(Notice){""}, &error));
    assert_true(shot_save(scene, &(Shot){120, 80, QUALITY_DRAFT}, "one.png", NULL, &error));
    const Image sheet = opened("sheet.png");
    const Image one = opened("one.png");
    assert_memory_equal(pixel_of(&sheet, 126, 86 + 40), pixel_of(&one, 0, 40), 4 * 120);
    assert_memory_not_equal(pixel_of(&sheet, 2, 86 + 40), pixel_of(&one, 0, 40), 4 * 120);
    assert_memory_not_equal(pixel_of(&sheet, 126, 86 + 8), pixel_of(&sheet, 2, 86 + 8),
                            4 * 40); // the labels
    free(sheet.pixels);
    free(one.pixels);
    scene_destroy(scene);
}

static json_object *tabletop_of(const char *map, Image *image) {
    Scene *scene = open_scene(write_text("map.tmj", map),
                              "dungeon.table_pixels=32 walkers.count=2 view.time=12");
    Error error;
    if (!strstr(map, "secret")) {
        scene_submit(scene, &(Command){COMMAND_USE_DOOR, .point = {2.1, 1.5, 0}});
    }
    assert_true(export_scene(scene, "map.dd2vtt", NULL, &(Notice){""}, &error));
    scene_destroy(scene);
    json_object *root = json_object_from_file("map.dd2vtt");
    uint8_t *png = NULL;
    assert_true(base64_decode(json_text(root, "image"), &png, &error));
    *image = decoded(png, arrlenu(png));
    arrfree(png);
    return root;
}

static double number_at(json_object *root, const char *pointer) {
    json_object *found = NULL;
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

TEST(a_copied_command_is_quoted_and_names_only_what_differs) {
    Source source = {.name = "-it's a map.txt"};
    Scene *scene = open_scene(write_text(source.name, "#####\n#...#\n#####\n"),
                              "dungeon.grid=on map.legend=$=floor");
    scene_set_view(scene, &(Camera){{1, 2, 0}, 378, 45, 9.5}, &scene_settings(scene)->look, 30);
    uint8_t *text = NULL;
    Error error;
    assert_true(command_line_can_rebuild(scene));
    assert_true(command_line_write(scene, &source, 7, &(Shot){64, 48, QUALITY_GOOD}, "a b.png",
                                   sink_to_array(&text), &error));
    arrput(text, 0);
    assert_string_equal(
        (const char *)text,
        "diorama shot './-it'\\''s a map.txt' --set 'map.legend=$=floor' --set "
        "dungeon.grid=true --set camera.target=1,2,0 "
        "--set camera.distance=9.5 --ticks 7 --size 64x48 --quality good -o 'a b.png'");
    scene_submit(scene, &(Command){COMMAND_SET, .key = "water.rain", .value = "1"});
    assert_false(command_line_can_rebuild(scene));
    arrfree(text);
    scene_destroy(scene);
}

RUN_TESTS(CASE(tiles_join_with_no_seam),
          CASE(a_contact_sheet_holds_each_seed_as_its_own_shot_would),
          CASE(a_tabletop_map_lines_up_to_the_pixel_and_shows_no_secret),
          CASE(a_copied_command_is_quoted_and_names_only_what_differs))
