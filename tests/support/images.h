// Reads back the pictures that were written.
#pragma once

#include <png.h>

#include "format/codec/png.h"
#include "support/support.h"

static inline Image decoded(const void *data, size_t size) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&png, data, size));
    png.format = PNG_FORMAT_RGBA;
    const Image image = {(int32_t)png.width, (int32_t)png.height, true,
                         NEW_ARRAY(uint8_t, PNG_IMAGE_SIZE(png))};
    assert_true(png_image_finish_read(&png, nullptr, image.pixels, 0, nullptr));
    return image;
}

static inline const uint8_t *pixel_of(const Image *image, double x, double y) {
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}
