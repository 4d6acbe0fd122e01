#pragma once

#include "base/error.h"
#include "base/stream.h"

// Four bytes a pixel, top row first, in sRGB with straight alpha.
typedef struct Image {
    int32_t width, height;
    bool has_alpha;
    uint8_t *pixels;
} Image;

// Writes the pixels and nothing else, some rows at a time.
typedef struct PngWriter PngWriter;
PngWriter *png_begin(int32_t width, int32_t height, bool has_alpha, Sink sink);
void png_add_rows(PngWriter *writer, const Image *rows);
// Frees the writer. What it wrote is a PNG only if it was given every row.
void png_end(PngWriter *writer);
