#pragma once

#include "base/error.h"
#include "base/stream.h"

// Four bytes a pixel, top row first, in sRGB with straight alpha.
typedef struct Image {
    int32_t width, height;
    bool has_alpha;
    uint8_t *pixels;
} Image;

// Writes the pixels and nothing else.
bool png_write_picture(const Image *image, Sink sink, Error *error);
