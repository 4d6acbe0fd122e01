// Posters, contact sheets, and the command that repeats a view.
#include "output/command_line.h"
#include "output/headless.h"
#include "output/sheet.h"
#include "support/images.h"
#include "support/support.h"

static Image opened(const char *path) {
    size_t size;
    Error error;
    uint8_t *data = file_read(path, &size, &error);
    const Image image = decoded(data, size);
    free(data);
    return image;
}

TEST(tiles_join_with_no_seam) {
    Scene *scene = open_scene("u-bend", "camera.zoom=3");
    Stage stage;
    const Frame frame = frame_of_scene(scene, &(Shot){4099, 531, QUALITY_DRAFT}, nullptr, &stage);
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
                           &(Sheet){5, 4, 0, nullptr, {248, 168, QUALITY_DRAFT}}, "sheet.png",
                           nullptr, &(Notice){""}, &error));
    assert_true(shot_save(scene, &(Shot){120, 80, QUALITY_DRAFT}, "one.png", nullptr, &error));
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

TEST(a_copied_command_is_quoted_and_names_only_what_differs) {
    Source source = {.name = "-it's a map.txt"};
    Scene *scene = open_scene(write_text(source.name, "#####\n#...#\n#####\n"),
                              "dungeon.grid=on map.legend=$=floor");
    scene_set_view(scene, &(Camera){{1, 2, 0}, 378, 45, 9.5}, &scene_settings(scene)->look, 30);
    uint8_t *text = nullptr;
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
    set(scene, "water.rain", "1");
    assert_false(command_line_can_rebuild(scene));
    arrfree(text);
    scene_destroy(scene);
}

RUN_TESTS(CASE(tiles_join_with_no_seam),
          CASE(a_contact_sheet_holds_each_seed_as_its_own_shot_would),
          CASE(a_copied_command_is_quoted_and_names_only_what_differs))
