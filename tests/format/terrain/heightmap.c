// Heightmaps.
#include <png.h>

#include "support/support.h"

static const char *write_png(png_uint_32 format, const void *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 3, .height = 1, .format = format};
    uint8_t file[1024];
    size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, 0, pixels, 0, nullptr));
    return write_bytes("map.png", file, size);
}

TEST(a_heightmap_has_8_or_16_bits_of_grey) {
    const struct {
        png_uint_32 format;
        const void *pixels;
        int middle;
    } MAPS[] = {
        {PNG_FORMAT_GRAY, (uint8_t[]){0, 51, 255}, 201},
        {PNG_FORMAT_RGBA, (uint8_t[]){0, 0, 0, 255, 51, 51, 51, 255, 255, 255, 255, 255}, 201},
        {PNG_FORMAT_LINEAR_Y, (uint16_t[]){0, 13238, 65535}, 203}}; // between two 8-bit greys
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        Scene *scene = open_scene(write_png(MAPS[i].format, MAPS[i].pixels),
                                  "ground.height=1000 water.gauges=0,0,999;1,0,999;2,0,999");
        assert_int_equal(figure(scene, "/water/gauges/0"), 1);
        assert_int_equal(figure(scene, "/water/gauges/1"), MAPS[i].middle);
        assert_int_equal(figure(scene, "/water/gauges/2"), 1000);
        scene_destroy(scene);
    }
    assert_contains(
        refusal_of(write_png(PNG_FORMAT_RGB, (uint8_t[]){0, 0, 0, 200, 9, 9, 0, 0, 0}), ""),
        "pixel 1,0 is coloured");
    assert_contains(refusal_of(write_text("cut.png", "\x89PNG\r\n\x1A\n"), ""), "cut off");
}

RUN_TESTS(CASE(a_heightmap_has_8_or_16_bits_of_grey))
