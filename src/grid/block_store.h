// A box of blocks in chunks of 32³. A chunk of one material takes no storage.
// Threads may read and set blocks at the same time, as long as no two touch the same block.
#pragma once

#include <stdatomic.h>

#include "base/error.h"
#include "base/stream.h"
#include "grid/lattice.h"

enum {
    CHUNK_BITS = 5,
    CHUNK_SIZE = 1 << CHUNK_BITS,
    CHUNK_MASK = CHUNK_SIZE - 1,
    CHUNK_BLOCKS = CHUNK_SIZE * CHUNK_SIZE * CHUNK_SIZE,
    STORE_MAX_SIDE = 4096,
    STORE_MAX_CHUNKS = 1 << 21,
};

// The two materials that are not solid. Every other number is.
enum { BLOCK_AIR = DIORAMA_AIR, BLOCK_WATER = DIORAMA_WATER, BLOCK_FIRST_SOLID };

typedef DioramaBlock Block;

typedef struct Chunk {
    uint8_t *_Atomic materials; // x fastest, then y; null while all are `uniform`
    uint8_t *_Atomic pressures; // null while all are 0
    uint8_t uniform;
    // The store's revision when this chunk, or a block that touches it, last changed. Water comes
    // and goes without changing the solids.
    _Atomic uint64_t solid_revision, any_revision;
} Chunk;

typedef struct BlockStore {
    Lattice lattice;
    Cell size;
    Cell chunk_counts;
    Chunk *chunks;
    uint64_t revision; // stamped on changes; whoever starts a tick or an edit raises it
    _Atomic uint64_t solid_revision;
} BlockStore;

// Each side is from 1 to STORE_MAX_SIDE. Starts as air.
BlockStore *store_create(Lattice lattice, Cell size);
// Of the materials alone.
BlockStore *store_copy(const BlockStore *store);
void store_destroy(BlockStore *store);

static inline size_t store_chunk_count(const BlockStore *store) {
    const Cell counts = store->chunk_counts;
    return (size_t)counts.x * (size_t)counts.y * (size_t)counts.z;
}

static inline Cell chunk_of(Cell cell) {
    return (Cell){cell.x >> CHUNK_BITS, cell.y >> CHUNK_BITS, cell.z >> CHUNK_BITS};
}

static inline size_t store_chunk_index(const BlockStore *store, Cell chunk) {
    const Cell counts = store->chunk_counts;
    return ((size_t)chunk.z * (size_t)counts.y + (size_t)chunk.y) * (size_t)counts.x +
           (size_t)chunk.x;
}

// The first block of the chunk with this index.
Cell store_chunk_origin(const BlockStore *store, size_t index);

// How much of it lies inside the store.
Cell store_chunk_extent(const BlockStore *store, size_t index);

static inline int32_t index_in_chunk(Cell cell) {
    return ((cell.z & CHUNK_MASK) * CHUNK_SIZE + (cell.y & CHUNK_MASK)) * CHUNK_SIZE +
           (cell.x & CHUNK_MASK);
}

// `cell` is inside the store.
static inline Block store_get(const BlockStore *store, Cell cell) {
    const Chunk *chunk = &store->chunks[store_chunk_index(store, chunk_of(cell))];
    const uint8_t *materials = chunk->materials;
    const uint8_t *pressures = chunk->pressures;
    const int32_t index = index_in_chunk(cell);
    return (Block){materials ? materials[index] : chunk->uniform, pressures ? pressures[index] : 0};
}

// Air outside the store.
static inline uint8_t store_material(const BlockStore *store, Cell cell) {
    return cell_within(cell, store->size) ? store_get(store, cell).material : BLOCK_AIR;
}

void store_set(BlockStore *store, Cell cell, Block block);

// Both corners are included, and inside the store.
void store_fill(BlockStore *store, Cell low, Cell high, uint8_t material);

// For generators: a chunk's materials to write in bulk. Blocks outside the store stay as they are.
// Finish with `store_close_chunk`, which frees them again if they are all alike.
uint8_t *store_open_chunk(BlockStore *store, size_t index);
void store_close_chunk(BlockStore *store, size_t index);

// For those who write in bulk and keep the chunk open: its pressures, and the call that stamps
// every chunk that holds or touches a block of a box.
uint8_t *store_open_pressures(BlockStore *store, size_t index);
void store_mark_changed(BlockStore *store, Cell low, Cell high, bool solids_changed);

typedef struct BlockCensus {
    int64_t count;
    Cell low, high; // their bounding box, if there are any
} BlockCensus;

// Counts the blocks whose material is from `first` to `last`.
BlockCensus store_census(const BlockStore *store, uint8_t first, uint8_t last);
BlockCensus store_chunk_census(const BlockStore *store, size_t index, uint8_t first, uint8_t last);

// Equal blocks give equal bytes, however they are stored. Reading needs a store of the same size.
void store_write(const BlockStore *store, Sink sink);
bool store_read(BlockStore *store, Reader *reader, Error *error);
