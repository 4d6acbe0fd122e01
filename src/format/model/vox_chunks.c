#include "format/model/vox_chunks.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "sim/terrain/materials.h"

const VoxMark VOX_MARKS[VOX_MARK_COUNT] = {{"_diorama_water", BLOCK_WATER},
                                           {"_diorama_spring", BLOCK_SPRING},
                                           {"_diorama_drain", BLOCK_DRAIN},
                                           {"_diorama_sand", BLOCK_SAND}};
#include "base/text.h"
#include "grid/cell_stream.h"

// A 6×6×6 colour cube from white down, without black; then ramps of red, green, blue and grey.
static uint32_t default_colour(uint32_t index) {
    static const uint32_t RAMP[] = {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    static const uint32_t HUES[] = {0x010000, 0x000100, 0x000001, 0x010101};
    const uint32_t i = index - 1;
    return i < 215 ? 0x33 * ((5 - i / 36) << 16 | (5 - i / 6 % 6) << 8 | (5 - i % 6))
                   : RAMP[(i - 215) % 10] * HUES[(i - 215) / 10];
}

// A dictionary stays in the file's bytes, and is searched for each key.
static Reader take_dictionary(Reader *reader) {
    const Reader start = *reader;
    for (uint64_t left = 2 * (uint64_t)reader_u32(reader); left > 0 && !reader->failed; left--) {
        reader_take(reader, reader_u32(reader));
    }
    return start;
}

typedef struct Value {
    char text[64];
} Value;

static Value look_up(Reader dictionary, const char *key) {
    Value value = {""};
    for (uint32_t left = reader_u32(&dictionary); left > 0 && !dictionary.failed; left--) {
        const Bytes name = reader_take(&dictionary, reader_u32(&dictionary));
        const Bytes text = reader_take(&dictionary, reader_u32(&dictionary));
        if (name.size == strlen(key) && memcmp(name.data, key, name.size) == 0) {
            snprintf(value.text, sizeof value.text, "%.*s", (int)text.size,
                     (const char *)text.data);
        }
    }
    return value;
}

static float look_up_number(Reader dictionary, const char *key, float otherwise) {
    double number;
    return text_to_number(look_up(dictionary, key).text, &number) ? (float)CLAMP(number, 0, 16)
                                                                  : otherwise;
}

static bool read_frame(Reader frame, VoxTransform *transform, Error *error) {
    const Value rotation = look_up(frame, "_r");
    int64_t bits = 4;
    const bool is_number = !rotation.text[0] || text_to_integer(rotation.text, 0, 255, &bits);
    const int first = (int)(bits & 3);
    const int second = (int)(bits >> 2 & 3);
    if (!is_number || first == second || MAX(first, second) == 3) {
        return FAIL(error, "'%s' is not a rotation", rotation.text);
    }
    *transform = (VoxTransform){.axis = {first, second, 3 - first - second}};
    Value shift = look_up(frame, "_t");
    char *rest = shift.text[0] ? text_trim(shift.text) : nullptr;
    for (int i = 0; i < 3; i++) {
        transform->sign[i] = bits >> (4 + i) & 1 ? -1 : 1;
        if (shift.text[0] && (!rest || !text_to_integer(strsep(&rest, " "), INT32_MIN, INT32_MAX,
                                                        &transform->shift[i]))) {
            return FAIL(error, "'%s' is not a translation", look_up(frame, "_t").text);
        }
    }
    return true;
}

// A shape with fewer models than the wanted frame shows its last.
static int32_t read_shape(VoxFile *file, Reader *reader) {
    const uint32_t count = reader_u32(reader);
    int32_t model = -1;
    for (uint32_t i = 0; i < count && i <= (uint32_t)file->frame && !reader->failed; i++) {
        if (i > 0) {
            take_dictionary(reader);
        }
        model = (int32_t)(reader_u32(reader) & INT32_MAX);
    }
    file->most_frames = MAX(file->most_frames, count);
    return model;
}

// A transform that is animated is taken at its first frame.
static bool read_node(VoxFile *file, char kind, Reader *reader, Error *error) {
    const int32_t id = reader_i32(reader);
    VoxNode node = {.layer = -1, .model = -1, .transform = VOX_IDENTITY};
    node.is_hidden = look_up_number(take_dictionary(reader), "_hidden", 0) != 0;
    if (kind == 'T') {
        node.children = reader_take(reader, 4);
        reader_u32(reader);
        node.layer = reader_i32(reader);
        if (reader_u32(reader) > 0 &&
            !read_frame(take_dictionary(reader), &node.transform, error)) {
            return false;
        }
    } else if (kind == 'G') {
        node.children = reader_take(reader, 4 * (size_t)reader_u32(reader));
    } else {
        node.model = read_shape(file, reader);
    }
    hmput(file->nodes, id, node);
    return true;
}

// Newer files give each strength under its own name, and older ones as a weight.
static void read_material(VoxFile *file, Reader *reader) {
    VoxColour *colour = &file->colours[reader_u32(reader) & 0xFF];
    const Reader properties = take_dictionary(reader);
    const Value type = look_up(properties, "_type");
    for (int i = 0; i < VOX_MARK_COUNT; i++) {
        if (look_up(properties, VOX_MARKS[i].key).text[0]) {
            colour->block = VOX_MARKS[i].block;
        }
    }
    const float weight = look_up_number(properties, "_weight", 0.6F);
    if (strcmp(type.text, "_emit") == 0) {
        colour->glow = look_up_number(properties, "_emit", weight) *
                       (1 + look_up_number(properties, "_flux", 0));
    } else if (strcmp(type.text, "_glass") == 0 || strcmp(type.text, "_blend") == 0 ||
               strcmp(type.text, "_media") == 0) {
        const float otherwise = type.text[1] == 'b' ? 0 : weight;
        colour->clearness =
            look_up_number(properties, "_trans", look_up_number(properties, "_alpha", otherwise));
    }
}

static void read_old_material(VoxFile *file, Reader *reader) {
    enum { GLASS = 2, EMISSIVE = 3 };
    VoxColour *colour = &file->colours[reader_u32(reader) & 0xFF];
    const uint32_t type = reader_u32(reader);
    const uint32_t bits = reader_u32(reader);
    float weight;
    memcpy(&weight, &bits, sizeof weight);
    weight = fminf(fmaxf(weight, 0), 1);
    colour->glow = type == EMISSIVE ? 2 * weight : 0;
    colour->clearness = type == GLASS ? weight : 0;
}

static void read_palette(VoxFile *file, Reader *reader) {
    for (int i = 1; i < 256; i++) {
        uint8_t rgba[4];
        reader_bytes(reader, rgba, sizeof rgba);
        file->colours[i].srgb = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    }
}

static bool read_chunk(VoxFile *file, const char *id, Reader *reader, Error *error) {
    if (strcmp(id, "SIZE") == 0) {
        const VoxModel model = {.size = reader_cell(reader)};
        arrput(file->models, model);
        return cell_within(model.size, (Cell){4097, 4097, 4097}) ||
               FAIL(error, "a model's side is past the limit of 4096");
    }
    if (strcmp(id, "XYZI") == 0) {
        if (!file->models || arrlast(file->models).voxels.data) {
            return FAIL(error, "no SIZE chunk comes before it");
        }
        const size_t count = reader_u32(reader);
        arrlast(file->models).voxels = reader_take(reader, 4 * count);
    } else if (strcmp(id, "nTRN") == 0 || strcmp(id, "nGRP") == 0 || strcmp(id, "nSHP") == 0) {
        return read_node(file, id[1], reader, error);
    } else if (strcmp(id, "LAYR") == 0) {
        const int32_t layer = reader_i32(reader);
        const bool is_hidden = look_up_number(take_dictionary(reader), "_hidden", 0) != 0;
        hmput(file->hidden_layers, layer, is_hidden);
    } else if (strcmp(id, "RGBA") == 0) {
        read_palette(file, reader);
    } else if (strcmp(id, "MATL") == 0) {
        read_material(file, reader);
    } else if (strcmp(id, "MATT") == 0) {
        read_old_material(file, reader);
    }
    return true;
}

static bool starts_a_chunk(Reader reader) {
    const Bytes id = reader_take(&reader, 4);
    const bool fits = reader_u32(&reader) <= reader.rest.size && !reader.failed;
    return fits && isalpha(id.data[0]) && isalpha(id.data[1]) && isalpha(id.data[2]) &&
           isalpha(id.data[3]);
}

// Returns where the file says that it ends. Some writers leave placeholders in MAIN's sizes.
static size_t read_main(VoxFile *file, Reader *reader, size_t file_size) {
    file->is_short = reader->rest.size < 12;
    if (file->is_short || memcmp(reader->rest.data, "MAIN", 4) != 0) {
        return file_size;
    }
    reader_take(reader, 4);
    const size_t size = reader_u32(reader);
    const size_t children = reader_u32(reader);
    if (!starts_a_chunk(*reader)) {
        reader_take(reader, size);
    }
    file->is_short = children > reader->rest.size;
    return children == 0 || file->is_short ? file_size : file_size - reader->rest.size + children;
}

bool vox_file_parse(VoxFile *file, Bytes bytes, int32_t frame, Error *error) {
    *file = (VoxFile){.frame = frame};
    for (uint32_t i = 1; i < 256; i++) {
        file->colours[i].srgb = default_colour(i);
    }
    if (bytes.size < 4 || memcmp(bytes.data, "VOX ", 4) != 0) {
        return FAIL(error, bytes.size
                               ? "this is not a MagicaVoxel file: it does not start with 'VOX '"
                               : "the file is empty");
    }
    Reader reader = {bytes, false};
    reader_take(&reader, 8);
    const size_t end = read_main(file, &reader, bytes.size);
    // A chunk's children follow its content, so reading on from there visits them all.
    while (bytes.size - reader.rest.size < end || starts_a_chunk(reader) || reader.failed) {
        const size_t offset = bytes.size - reader.rest.size;
        char id[5] = "";
        reader_bytes(&reader, id, 4);
        const size_t size = reader_u32(&reader);
        const size_t children = reader_u32(&reader);
        Reader content = {reader_take(&reader, size), false};
        if (reader.failed || children > reader.rest.size) {
            return FAIL(error, "byte %zu: the file is cut off", offset);
        }
        if (!read_chunk(file, id, &content, error) ||
            (content.failed && !FAIL(error, "it is too short"))) {
            return FAIL_AT(error, "byte %zu, chunk %s", offset, id);
        }
    }
    const bool lacks_voxels = !file->models || !arrlast(file->models).voxels.data;
    if (file->is_short && lacks_voxels) {
        return FAIL(error, "byte %zu: the file is cut off", bytes.size);
    }
    return file->models || FAIL(error, "the file holds no model");
}

void vox_file_free(VoxFile *file) {
    arrfree(file->models);
    hmfree(file->nodes);
    hmfree(file->hidden_layers);
}
