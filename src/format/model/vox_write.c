// Writes blocks as a MagicaVoxel scene. A colour's number is its material's.
#include <endian.h>
#include <string.h>

#include "format/model/vox.h"
#include "format/model/vox_chunks.h"
#include "grid/cell_stream.h"
#include <stdio.h>

enum { MODEL_CHUNKS = 256 / CHUNK_SIZE };

// Keys and values by turns, ending with null.
static void write_dictionary(Sink sink, const char *const *texts) {
    uint32_t count = 0;
    while (texts[count]) {
        count++;
    }
    sink_u32(sink, count / 2);
    for (uint32_t i = 0; i < count; i++) {
        sink_counted_text(sink, texts[i]);
    }
}

// Returns where the chunk starts, for `end_chunk`.
static size_t begin_chunk(uint8_t **file, const char *id) {
    const size_t start = arrlenu(*file);
    sink_bytes(sink_to_array(file), id, 4);
    sink_u64(sink_to_array(file), 0);
    return start;
}

static void patch(uint8_t *at, size_t number) {
    const uint32_t stored = htole32((uint32_t)number);
    memcpy(at, &stored, sizeof stored);
}

static void end_chunk(uint8_t *file, size_t start) {
    patch(file + start + 4, arrlenu(file) - start - 12);
}

typedef struct Part {
    Cell low, size;
} Part;

static void write_voxels(uint8_t **file, const BlockStore *store, Part part, size_t chunk) {
    const Cell origin = store_chunk_origin(store, chunk);
    const Cell extent = store_chunk_extent(store, chunk);
    const bool is_empty =
        !store->chunks[chunk].materials && store->chunks[chunk].uniform == BLOCK_AIR;
    for (int32_t row = 0; !is_empty && row < extent.y * extent.z; row++) {
        for (Cell cell = {origin.x, origin.y + row % extent.y, origin.z + row / extent.y};
             cell.x < origin.x + extent.x; cell.x++) {
            const uint8_t voxel[] = {
                (uint8_t)(cell.x - part.low.x), (uint8_t)(part.low.y + part.size.y - 1 - cell.y),
                (uint8_t)(cell.z - part.low.z), store_get(store, cell).material};
            if (voxel[3] != BLOCK_AIR) {
                memcpy(arraddnptr(*file, sizeof voxel), voxel, sizeof voxel);
            }
        }
    }
}

// False, with nothing written, if the part is empty.
static bool write_model(uint8_t **file, const BlockStore *store, Part part) {
    const size_t start = begin_chunk(file, "SIZE");
    sink_cell(sink_to_array(file), part.size);
    end_chunk(*file, start);
    const size_t voxels = begin_chunk(file, "XYZI");
    sink_u32(sink_to_array(file), 0);
    for (int32_t i = 0; i < MODEL_CHUNKS * MODEL_CHUNKS * MODEL_CHUNKS; i++) {
        const Cell first = chunk_of(part.low);
        const Cell chunk = {first.x + i % MODEL_CHUNKS, first.y + i / MODEL_CHUNKS % MODEL_CHUNKS,
                            first.z + i / MODEL_CHUNKS / MODEL_CHUNKS};
        if (cell_within(chunk, store->chunk_counts)) {
            write_voxels(file, store, part, store_chunk_index(store, chunk));
        }
    }
    end_chunk(*file, voxels);
    const size_t count = (arrlenu(*file) - voxels - 16) / 4;
    patch(*file + voxels + 12, count);
    arrsetlen(*file, count ? arrlenu(*file) : start);
    return count > 0;
}

static void write_transform(uint8_t **file, uint32_t id, int32_t layer, const char *shift) {
    const Sink sink = sink_to_array(file);
    const size_t start = begin_chunk(file, "nTRN");
    sink_u32(sink, id);
    sink_u32(sink, 0);
    sink_u32(sink, id + 1);
    sink_i32(sink, -1);
    sink_i32(sink, layer);
    sink_u32(sink, 1);
    write_dictionary(sink, (const char *[]){shift ? "_t" : nullptr, shift, nullptr});
    end_chunk(*file, start);
}

// The scene stands on the origin.
static void write_graph(uint8_t **file, const Part *parts, Cell size) {
    const Sink sink = sink_to_array(file);
    write_transform(file, 0, -1, nullptr);
    size_t start = begin_chunk(file, "nGRP");
    sink_cell(sink, (Cell){1, 0, (int32_t)arrlen(parts)});
    for (uint32_t i = 0; i < arrlenu(parts); i++) {
        sink_u32(sink, 2 + 2 * i);
    }
    end_chunk(*file, start);
    for (uint32_t i = 0; i < arrlenu(parts); i++) {
        const Part part = parts[i];
        char shift[48];
        snprintf(shift, sizeof shift, "%d %d %d", part.low.x + part.size.x / 2 - size.x / 2,
                 size.y / 2 - part.low.y - part.size.y + part.size.y / 2,
                 part.low.z + part.size.z / 2);
        write_transform(file, 2 + 2 * i, 0, shift);
        start = begin_chunk(file, "nSHP");
        sink_cell(sink, (Cell){(int32_t)(3 + 2 * i), 0, 1});
        sink_u64(sink, i); // the model, and an empty dictionary
        end_chunk(*file, start);
    }
}

static const char *mark_of(const BlockLooks *looks, uint32_t number) {
    for (int i = 0; i < VOX_MARK_COUNT; i++) {
        if (VOX_MARKS[i].block == number &&
            (number == BLOCK_WATER || (int)number < looks->first_own)) {
            return VOX_MARKS[i].key;
        }
    }
    return nullptr;
}

// Only a material that is clear, glows or is marked needs a chunk.
static void write_material(uint8_t **file, const BlockLooks *looks, uint32_t number) {
    const Material look =
        number == BLOCK_WATER ? material_water() : looks->palette.materials[number];
    const bool is_clear =
        number == BLOCK_WATER || (number >= looks->first_glass && number <= looks->last_glass);
    const char *mark = mark_of(looks, number);
    if (!is_clear && look.glow <= 0 && !mark) {
        return;
    }
    const double glow = look.glow / VOX_GLOW_SCALE;
    const double flux = fmax(ceil(glow) - 1, 0); // the file's strength goes up to 1, times this + 1
    char strength[16];
    char power[16];
    snprintf(strength, sizeof strength, "%.3f",
             is_clear ? CLAMP(1 - (look.grain - VOX_LEAST_CLOUD) / VOX_CLOUD_SCALE, 0.001, 1)
                      : glow / (flux + 1));
    snprintf(power, sizeof power, "%.0f", flux);
    const char *const glass[] = {"_type", "_glass", "_trans", strength, mark, "1", nullptr};
    const char *const lamp[] = {"_type", "_emit", "_emit", strength, "_flux",
                                power,   mark,    "1",     nullptr};
    const char *const plain[] = {"_type", "_diffuse", mark, "1", nullptr};
    const size_t start = begin_chunk(file, "MATL");
    sink_u32(sink_to_array(file), number);
    write_dictionary(sink_to_array(file), is_clear ? glass : look.glow > 0 ? lamp : plain);
    end_chunk(*file, start);
}

static void write_materials(uint8_t **file, const BlockLooks *looks) {
    const Sink sink = sink_to_array(file);
    const size_t start = begin_chunk(file, "RGBA");
    for (int i = 1; i <= PALETTE_SIZE; i++) {
        const Material material =
            i == BLOCK_WATER ? material_water() : looks->palette.materials[i % PALETTE_SIZE];
        const uint32_t srgb =
            colour_to_srgb(material.covered > 0 ? material.cover : material.colour);
        sink_bytes(sink,
                   (uint8_t[]){(uint8_t)(srgb >> 16), (uint8_t)(srgb >> 8), (uint8_t)srgb, 255}, 4);
    }
    end_chunk(*file, start);
    for (uint32_t i = BLOCK_WATER; i < PALETTE_SIZE; i++) {
        write_material(file, looks, i);
    }
}

// As the reader will count them, which starts its chunks at the first voxel.
static int64_t count_filled_chunks(const BlockStore *store, Cell low) {
    bool *is_filled = NEW_ARRAY(bool, store_chunk_count(store));
    int64_t count = 0;
    for (size_t chunk = 0; chunk < store_chunk_count(store); chunk++) {
        const BlockCensus found = store_chunk_census(store, chunk, BLOCK_WATER, UINT8_MAX);
        for (int corner = 0; found.count > 0 && corner < 8; corner++) {
            const Cell cell = {(corner & 1 ? found.high : found.low).x - low.x,
                               (corner & 2 ? found.high : found.low).y - low.y,
                               (corner & 4 ? found.high : found.low).z - low.z};
            bool *flag = &is_filled[store_chunk_index(store, chunk_of(cell))];
            count += !*flag;
            *flag = true;
        }
    }
    free(is_filled);
    return count;
}

bool vox_write(const BlockStore *store, const BlockLooks *looks, Sink sink, Error *error) {
    const BlockCensus census = store_census(store, BLOCK_WATER, UINT8_MAX);
    const int64_t count = census.count;
    if (store_chunk_count(store) > VOX_MAX_FILLED_CHUNKS &&
        count_filled_chunks(store, census.low) > VOX_MAX_FILLED_CHUNKS) {
        return FAIL(error, "the scene is past the limit of %d chunks of 32 by 32 by 32 for a file",
                    VOX_MAX_FILLED_CHUNKS);
    }
    if (count == 0 || count > VOX_MAX_WRITTEN) {
        return count ? FAIL(error, "the scene is past the limit of %d voxels for a file",
                            VOX_MAX_WRITTEN)
                     : FAIL(error, "the scene has nothing in it to write");
    }
    uint8_t *file = nullptr;
    arrsetcap(file, 4 * (size_t)count + (1 << 20));
    sink_bytes(sink_to_array(&file), "VOX ", 4);
    sink_u32(sink_to_array(&file), 150);
    const size_t start = begin_chunk(&file, "MAIN");
    Part *parts = nullptr;
    const Cell size = store->size;
    for (Cell low = {}; low.z < size.z; low.z += 256) {
        for (low.y = 0; low.y < size.y; low.y += 256) {
            for (low.x = 0; low.x < size.x; low.x += 256) {
                const Part part = {
                    low, cell_min((Cell){256, 256, 256},
                                  (Cell){size.x - low.x, size.y - low.y, size.z - low.z})};
                if (write_model(&file, store, part)) {
                    arrput(parts, part);
                }
            }
        }
    }
    write_graph(&file, parts, size);
    write_materials(&file, looks);
    patch(file + start + 8, arrlenu(file) - start - 12);
    sink_bytes(sink, file, arrlenu(file));
    arrfree(parts);
    arrfree(file);
    return true;
}
