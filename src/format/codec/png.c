#include "format/codec/png.h"

#include <png.h>
#include <zlib.h>

#include "base/memory.h"

struct PngWriter {
    png_structp png;
    png_infop info;
    Sink sink;
    int32_t rows_left;
};

// A sink keeps its own failures, so only memory can fail libpng.
static void on_error(png_structp, png_const_charp) {
    memory_checked(nullptr);
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    sink_bytes(*(const Sink *)png_get_io_ptr(png), data, size);
}

static void on_flush(png_structp) {}

PngWriter *png_begin(int32_t width, int32_t height, bool has_alpha, Sink sink) {
    PngWriter *writer = NEW(PngWriter);
    png_structp png =
        memory_checked(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, nullptr));
    *writer = (PngWriter){png, memory_checked(png_create_info_struct(png)), sink, height};
    png_set_write_fn(png, &writer->sink, on_write, on_flush);
    png_set_IHDR(png, writer->info, (png_uint_32)width, (png_uint_32)height, 8,
                 has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // On shaded pictures this is several times faster than the defaults, and about as small.
    png_set_filter(png, 0, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, writer->info);
    if (!has_alpha) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    return writer;
}

void png_add_rows(PngWriter *writer, const Image *rows) {
    for (int32_t y = 0; y < rows->height; y++) {
        png_write_row(writer->png, rows->pixels + 4 * (size_t)y * (size_t)rows->width);
    }
    writer->rows_left -= rows->height;
}

void png_end(PngWriter *writer) {
    if (writer->rows_left == 0) {
        png_write_end(writer->png, nullptr);
    }
    png_destroy_write_struct(&writer->png, &writer->info);
    free(writer);
}
