#include "format/terrain/heightmap.h"

#include <png.h>

#include "base/memory.h"

typedef struct Decoder {
    png_structp png;
    png_infop info;
    Reader reader;
    uint8_t *pixels; // big-endian grey, or red, green and blue
} Decoder;

static void on_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp, png_const_charp) {}

static void on_read(png_structp png, png_bytep data, size_t size) {
    Reader *reader = png_get_io_ptr(png);
    reader_bytes(reader, data, size);
    if (reader->failed) {
        png_error(png, "the file is cut off");
    }
}

static bool decode(Decoder *decoder, Heightmap *map, Error *error) {
    png_structp png = decoder->png;
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_read_fn(png, &decoder->reader, on_read);
    png_read_info(png, decoder->info);
    map->width = (int32_t)png_get_image_width(png, decoder->info);
    map->depth = (int32_t)png_get_image_height(png, decoder->info);
    if (MAX(map->width, map->depth) > STORE_MAX_SIDE) {
        return FAIL(error, "a heightmap of %d by %d is past the limit of %d a side", map->width,
                    map->depth, STORE_MAX_SIDE);
    }
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder->info);
    const size_t stride = png_get_rowbytes(png, decoder->info);
    decoder->pixels = NEW_ARRAY(uint8_t, stride *(size_t)map->depth);
    for (int32_t i = 0; i < passes * map->depth; i++) {
        png_read_row(png, decoder->pixels + stride * (size_t)(i % map->depth), nullptr);
    }
    return true;
}

// Paint programs often save grey as colour, which is fine as long as it is grey.
static bool take_greys(const Decoder *decoder, Heightmap *map, Error *error) {
    const size_t channels = png_get_channels(decoder->png, decoder->info);
    const size_t count = (size_t)map->width * (size_t)map->depth;
    map->samples = NEW_ARRAY(uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = decoder->pixels + 2 * channels * i;
        map->samples[i] = (uint16_t)(pixel[0] << 8 | pixel[1]);
        if (channels > 1 && MAX(abs(pixel[0] - pixel[2]), abs(pixel[0] - pixel[4])) > 1) {
            return FAIL(error, "pixel %zu,%zu is coloured, and a heightmap must be grey",
                        i % (size_t)map->width, i / (size_t)map->width);
        }
    }
    return true;
}

bool heightmap_read(Bytes bytes, Heightmap *map, Error *error) {
    Decoder decoder = {png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning),
                       .reader = {bytes, false}};
    decoder.info = memory_checked(png_create_info_struct(decoder.png));
    const bool is_good = decode(&decoder, map, error) && take_greys(&decoder, map, error);
    png_destroy_read_struct(&decoder.png, &decoder.info, nullptr);
    free(decoder.pixels);
    return is_good;
}
