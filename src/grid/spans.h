// Every ground presents itself as spans: for each cell, the open gaps from a floor to a ceiling.
// What moves over a ground sees only these, so it is written once for all grounds.
// Spans are built a chunk at a time, on demand. Several workers may read a map at once, while
// nothing changes the ground.
#pragma once

#include "grid/lattice.h"

enum {
    SPAN_UNIT = 256, // heights count in 256ths of a block
    SPAN_SKY = INT32_MAX,
    SPANS_PER_CELL_MAX = 2049, // a column of 4096 blocks, every other one solid
};

typedef struct Span {
    int32_t floor, ceiling;
    uint8_t walls, doors; // a bit for each side; a door that stands open is not marked
    bool has_post;        // a column stands at the cell's top left corner
    bool is_cluttered;    // by furniture, which those that mind it go round
    bool is_blocked;      // by furniture that nobody gets past; water and sight do
} Span;

// Fills `spans` from the lowest up and returns how many there are.
typedef int SpanColumn(const void *ground, int32_t x, int32_t y, Span *spans);

enum { SPAN_CHUNK_BITS = 5, SPAN_CHUNK_MASK = (1 << SPAN_CHUNK_BITS) - 1 };

typedef struct SpanChunk {
    Span *spans;
    int32_t first_id;
    int32_t first[(1 << 2 * SPAN_CHUNK_BITS) + 1]; // where each cell's spans start
} SpanChunk;

// Its fields are in sight only so that `spans_at` can be inlined.
typedef struct SpanMap {
    Lattice lattice;
    Cell size;
    int32_t chunks_across;
    size_t chunk_count;
    SpanColumn *column;
    const void *ground;
    SpanChunk *_Atomic *chunks;
    struct IdRange *ids;
    int32_t id_count;
    uint64_t revision; // grows whenever a span changes
} SpanMap;

// Borrows `ground`.
SpanMap *spans_create(Lattice lattice, int32_t width, int32_t depth, SpanColumn *column,
                      const void *ground);
void spans_destroy(SpanMap *map);

// A span is named by a Cell whose z is its index in the column. These point into the map, and
// stay valid until that chunk is refreshed.
typedef struct SpanList {
    const Span *spans;
    int count;
    int32_t first_id; // spans are also numbered densely, to index arrays by
} SpanList;

static inline size_t spans_chunk_index(const SpanMap *map, int32_t x, int32_t y) {
    return (size_t)(y >> SPAN_CHUNK_BITS) * (size_t)map->chunks_across +
           (size_t)(x >> SPAN_CHUNK_BITS);
}

static inline int32_t spans_cell_index(int32_t x, int32_t y) {
    return (y & SPAN_CHUNK_MASK) << SPAN_CHUNK_BITS | (x & SPAN_CHUNK_MASK);
}

// Builds the chunk that holds a cell.
const SpanChunk *spans_build(SpanMap *map, int32_t x, int32_t y);

// None outside the ground.
static inline SpanList spans_at(SpanMap *map, int32_t x, int32_t y) {
    static const Span NONE;
    if (!cell_within((Cell){x, y, 0}, map->size)) {
        return (SpanList){&NONE, 0, 0};
    }
    const SpanChunk *chunk = map->chunks[spans_chunk_index(map, x, y)];
    chunk = chunk ? chunk : spans_build(map, x, y);
    const int32_t *first = &chunk->first[spans_cell_index(x, y)];
    return (SpanList){chunk->spans + first[0], first[1] - first[0], chunk->first_id + first[0]};
}

static inline const Span *spans_get(SpanMap *map, Cell span) {
    return &spans_at(map, span.x, span.y).spans[span.z];
}

static inline bool spans_exists(SpanMap *map, Cell span) {
    return span.z >= 0 && span.z < spans_at(map, span.x, span.y).count;
}

// In blocks.
static inline double spans_floor(SpanMap *map, Cell span) {
    return (double)spans_get(map, span)->floor / SPAN_UNIT;
}

static inline Lattice spans_lattice(const SpanMap *map) {
    return map->lattice;
}

// Width and depth; z is 1.
static inline Cell spans_size(const SpanMap *map) {
    return map->size;
}

// The index of the span that holds `height`, else of the next one above, else -1.
int spans_find(SpanList list, int32_t height);

typedef enum Passage { PASSAGE_OPEN, PASSAGE_DOOR, PASSAGE_WALL } Passage;

typedef struct SpanLink {
    Cell to;
    Passage passage;
    int side;
} SpanLink;

// Appends to an stb_ds array a link to each neighbouring span that overlaps this one.
void spans_links(SpanMap *map, Cell span, SpanLink **links);

// A column that has changed. Each of its old spans maps to the new one that it overlaps most, or
// failing that to the next one above, or to -1.
typedef struct ColumnEdit {
    int32_t x, y;
    int16_t successors[SPANS_PER_CELL_MAX];
} ColumnEdit;

// Call after the ground changed at the edit's x and y. It fills in the rest.
void spans_refresh(SpanMap *map, ColumnEdit *edit);

// Forgets every span, after the whole ground was replaced.
void spans_forget(SpanMap *map);

// The number of areas that no open link or door joins.
int64_t spans_count_regions(SpanMap *map);
