#include "grid/block_store.h"

#include <string.h>

#include "base/memory.h"
#include "grid/cell_stream.h"
#include "grid/row_mask.h"

BlockStore *store_create(Lattice lattice, Cell size) {
    assert(cell_within((Cell){size.x - 1, size.y - 1, size.z - 1},
                       (Cell){STORE_MAX_SIDE, STORE_MAX_SIDE, STORE_MAX_SIDE}));
    BlockStore *store = NEW(BlockStore);
    store->lattice = lattice;
    store->size = size;
    store->chunk_counts =
        chunk_of((Cell){size.x + CHUNK_MASK, size.y + CHUNK_MASK, size.z + CHUNK_MASK});
    store->chunks = NEW_ARRAY(Chunk, store_chunk_count(store));
    store->revision = 1;
    return store;
}

static void make_uniform(Chunk *chunk, uint8_t material) {
    free(chunk->materials);
    free(chunk->pressures);
    chunk->materials = nullptr;
    chunk->pressures = nullptr;
    chunk->uniform = material;
}

void store_destroy(BlockStore *store) {
    if (!store) {
        return;
    }
    for (size_t i = 0; i < store_chunk_count(store); i++) {
        free(store->chunks[i].materials);
        free(store->chunks[i].pressures);
    }
    free(store->chunks);
    free(store);
}

Cell store_chunk_origin(const BlockStore *store, size_t index) {
    const Cell counts = store->chunk_counts;
    const int32_t i = (int32_t)index;
    return (Cell){i % counts.x * CHUNK_SIZE, i / counts.x % counts.y * CHUNK_SIZE,
                  i / counts.x / counts.y * CHUNK_SIZE};
}

Cell store_chunk_extent(const BlockStore *store, size_t index) {
    const Cell origin = store_chunk_origin(store, index);
    const Cell size = store->size;
    return cell_min((Cell){size.x - origin.x, size.y - origin.y, size.z - origin.z},
                    (Cell){CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE});
}

// Two threads may get here at once from opposite sides of a chunk; one allocation wins.
static uint8_t *expanded(uint8_t *_Atomic *plane, uint8_t value) {
    uint8_t *existing = *plane;
    if (existing) {
        return existing;
    }
    uint8_t *fresh = memset(memory_resize(nullptr, CHUNK_BLOCKS), value, CHUNK_BLOCKS);
    if (atomic_compare_exchange_strong(plane, &existing, fresh)) {
        return fresh;
    }
    free(fresh);
    return existing;
}

void store_mark_changed(BlockStore *store, Cell low, Cell high, bool solids_changed) {
    const Cell size = store->size;
    const Cell first = chunk_of(cell_max((Cell){low.x - 1, low.y - 1, low.z - 1}, (Cell){}));
    const Cell last = chunk_of(cell_min((Cell){high.x + 1, high.y + 1, high.z + 1},
                                        (Cell){size.x - 1, size.y - 1, size.z - 1}));
    for (int32_t z = first.z; z <= last.z; z++) {
        for (int32_t y = first.y; y <= last.y; y++) {
            for (int32_t x = first.x; x <= last.x; x++) {
                Chunk *chunk = &store->chunks[store_chunk_index(store, (Cell){x, y, z})];
                atomic_store_explicit(&chunk->any_revision, store->revision, memory_order_relaxed);
                if (solids_changed) {
                    atomic_store_explicit(&chunk->solid_revision, store->revision,
                                          memory_order_relaxed);
                }
            }
        }
    }
    if (solids_changed) {
        atomic_store_explicit(&store->solid_revision, store->revision, memory_order_relaxed);
    }
}

void store_set(BlockStore *store, Cell cell, Block block) {
    assert(cell_within(cell, store->size));
    const Block old = store_get(store, cell);
    if (old.material == block.material && old.pressure == block.pressure) {
        return;
    }
    Chunk *chunk = &store->chunks[store_chunk_index(store, chunk_of(cell))];
    if (old.material != block.material) {
        expanded(&chunk->materials, chunk->uniform)[index_in_chunk(cell)] = block.material;
    }
    if (old.pressure != block.pressure) {
        expanded(&chunk->pressures, 0)[index_in_chunk(cell)] = block.pressure;
    }
    store_mark_changed(store, cell, cell, MAX(old.material, block.material) >= BLOCK_FIRST_SOLID);
}

static void fill_in_chunk(BlockStore *store, size_t index, Cell low, Cell high, uint8_t material) {
    Chunk *chunk = &store->chunks[index];
    const Cell origin = store_chunk_origin(store, index);
    const Cell extent = store_chunk_extent(store, index);
    const Cell from =
        cell_max((Cell){low.x - origin.x, low.y - origin.y, low.z - origin.z}, (Cell){});
    const Cell end = cell_min(
        (Cell){high.x + 1 - origin.x, high.y + 1 - origin.y, high.z + 1 - origin.z}, extent);
    if (end.x - from.x == extent.x && end.y - from.y == extent.y && end.z - from.z == extent.z) {
        make_uniform(chunk, material);
        return;
    }
    uint8_t *materials = expanded(&chunk->materials, chunk->uniform);
    uint8_t *pressures = chunk->pressures;
    for (int32_t z = from.z; z < end.z; z++) {
        for (int32_t y = from.y; y < end.y; y++) {
            const int32_t start = index_in_chunk((Cell){from.x, y, z});
            memset(materials + start, material, (size_t)(end.x - from.x));
            if (pressures) {
                memset(pressures + start, 0, (size_t)(end.x - from.x));
            }
        }
    }
}

void store_fill(BlockStore *store, Cell low, Cell high, uint8_t material) {
    assert(cell_within(low, store->size) && cell_within(high, store->size));
    const Cell first = chunk_of(low);
    const Cell last = chunk_of(high);
    for (int32_t z = first.z; z <= last.z; z++) {
        for (int32_t y = first.y; y <= last.y; y++) {
            for (int32_t x = first.x; x <= last.x; x++) {
                fill_in_chunk(store, store_chunk_index(store, (Cell){x, y, z}), low, high,
                              material);
            }
        }
    }
    store_mark_changed(store, low, high, true);
}

// Whether the part of a chunk's plane that lies inside the store holds one value.
static bool plane_is_uniform(const uint8_t *plane, Cell extent) {
    uint8_t row[CHUNK_SIZE];
    memset(row, plane[0], sizeof row);
    for (int32_t z = 0; z < extent.z; z++) {
        for (int32_t y = 0; y < extent.y; y++) {
            if (memcmp(plane + index_in_chunk((Cell){0, y, z}), row, (size_t)extent.x) != 0) {
                return false;
            }
        }
    }
    return true;
}

uint8_t *store_open_chunk(BlockStore *store, size_t index) {
    return expanded(&store->chunks[index].materials, store->chunks[index].uniform);
}

uint8_t *store_open_pressures(BlockStore *store, size_t index) {
    return expanded(&store->chunks[index].pressures, 0);
}

static void mark_chunk_changed(BlockStore *store, size_t index) {
    const Cell low = store_chunk_origin(store, index);
    store_mark_changed(store, low,
                       (Cell){low.x + CHUNK_MASK, low.y + CHUNK_MASK, low.z + CHUNK_MASK}, true);
}

void store_close_chunk(BlockStore *store, size_t index) {
    Chunk *chunk = &store->chunks[index];
    if (!chunk->pressures && plane_is_uniform(chunk->materials, store_chunk_extent(store, index))) {
        make_uniform(chunk, chunk->materials[0]);
    }
    mark_chunk_changed(store, index);
}

static void census_add(BlockCensus *census, int64_t count, Cell low, Cell high) {
    census->low = census->count ? cell_min(census->low, low) : low;
    census->high = census->count ? cell_max(census->high, high) : high;
    census->count += count;
}

BlockCensus store_chunk_census(const BlockStore *store, size_t index, uint8_t first, uint8_t last) {
    BlockCensus census = {};
    const uint8_t *materials = store->chunks[index].materials;
    const uint8_t uniform = store->chunks[index].uniform;
    if (!materials && (uniform < first || uniform > last)) {
        return census;
    }
    const Cell at = store_chunk_origin(store, index);
    const Cell extent = store_chunk_extent(store, index);
    if (!materials) {
        return (BlockCensus){(int64_t)extent.x * extent.y * extent.z,
                             at,
                             {at.x + extent.x - 1, at.y + extent.y - 1, at.z + extent.z - 1}};
    }
    for (int32_t z = 0; z < extent.z; z++) {
        for (int32_t y = 0; y < extent.y; y++) {
            const uint8_t *row = materials + index_in_chunk((Cell){0, y, z});
            const uint64_t found =
                row_mask_in_range(row, CHUNK_SIZE, first, last) & row_mask_first(extent.x);
            if (found) {
                census_add(&census, count_bits(found),
                           (Cell){at.x + lowest_bit(found), at.y + y, at.z + z},
                           (Cell){at.x + highest_bit(found), at.y + y, at.z + z});
            }
        }
    }
    return census;
}

BlockCensus store_census(const BlockStore *store, uint8_t first, uint8_t last) {
    BlockCensus census = {};
    for (size_t i = 0; i < store_chunk_count(store); i++) {
        const BlockCensus part = store_chunk_census(store, i, first, last);
        if (part.count > 0) {
            census_add(&census, part.count, part.low, part.high);
        }
    }
    return census;
}

// A plane is a flag, then one value if the flag is set, else its rows inside the store.
static void write_plane(const uint8_t *plane, uint8_t absent, Cell extent, Sink sink) {
    const uint8_t head[2] = {!plane || plane_is_uniform(plane, extent), plane ? plane[0] : absent};
    sink_bytes(sink, head, head[0] ? 2 : 1);
    for (int32_t z = 0; plane && !head[0] && z < extent.z; z++) {
        for (int32_t y = 0; y < extent.y; y++) {
            sink_bytes(sink, plane + index_in_chunk((Cell){0, y, z}), (size_t)extent.x);
        }
    }
}

// Returns the value of a uniform plane; any other goes into `*plane`.
static uint8_t read_plane(uint8_t *_Atomic *plane, Cell extent, Reader *reader) {
    uint8_t value;
    reader_bytes(reader, &value, 1);
    if (value) {
        reader_bytes(reader, &value, 1);
        return value;
    }
    uint8_t *values = expanded(plane, 0);
    for (int32_t z = 0; z < extent.z; z++) {
        for (int32_t y = 0; y < extent.y; y++) {
            reader_bytes(reader, values + index_in_chunk((Cell){0, y, z}), (size_t)extent.x);
        }
    }
    return 0;
}

BlockStore *store_copy(const BlockStore *store) {
    BlockStore *copy = store_create(store->lattice, store->size);
    for (size_t i = 0; i < store_chunk_count(store); i++) {
        copy->chunks[i].uniform = store->chunks[i].uniform;
        if (store->chunks[i].materials) {
            memcpy(store_open_chunk(copy, i), store->chunks[i].materials, CHUNK_BLOCKS);
        }
    }
    return copy;
}

void store_write(const BlockStore *store, Sink sink) {
    sink_u32(sink, store->lattice);
    sink_cell(sink, store->size);
    for (size_t i = 0; i < store_chunk_count(store); i++) {
        const Chunk *chunk = &store->chunks[i];
        write_plane(chunk->materials, chunk->uniform, store_chunk_extent(store, i), sink);
        write_plane(chunk->pressures, 0, store_chunk_extent(store, i), sink);
    }
}

bool store_read(BlockStore *store, Reader *reader, Error *error) {
    if (reader_u32(reader) != store->lattice || !cell_equal(reader_cell(reader), store->size)) {
        return FAIL(error, "the stored blocks belong to a world of another shape");
    }
    store->revision++;
    for (size_t i = 0; i < store_chunk_count(store) && !reader->failed; i++) {
        Chunk *chunk = &store->chunks[i];
        make_uniform(chunk, BLOCK_AIR);
        chunk->uniform = read_plane(&chunk->materials, store_chunk_extent(store, i), reader);
        const uint8_t pressure =
            read_plane(&chunk->pressures, store_chunk_extent(store, i), reader);
        if (pressure) {
            expanded(&chunk->pressures, pressure);
        }
        mark_chunk_changed(store, i);
    }
    return !reader->failed || FAIL(error, "the stored blocks are cut off");
}
