#include "format/png.h"

#include <png.h>
#include <zlib.h>

static void on_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    sink_bytes(*(const Sink *)png_get_io_ptr(png), data, size);
}

static void on_flush(png_structp png) {
    (void)png;
}

bool png_write_picture(const Image *image, Sink sink, Error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_set_write_fn(png, &sink, on_write, on_flush);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 image->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // On shaded pictures this is several times faster than the defaults, and about as small.
    png_set_filter(png, 0, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    if (!image->has_alpha) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int32_t y = 0; y < image->height; y++) {
        png_write_row(png, image->pixels + 4 * (size_t)y * (size_t)image->width);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return true;
}
