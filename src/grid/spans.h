// Every ground presents itself as spans: for each cell, the open gaps from a floor to a ceiling.
// What moves over a ground sees only these, so it is written once for all grounds.
// Spans are built a chunk at a time, on demand. A map belongs to one thread.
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
} Span;

// Fills `spans` from the lowest up and returns how many there are.
typedef int SpanColumn(const void *ground, int32_t x, int32_t y, Span *spans);

typedef struct SpanMap SpanMap;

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

// None outside the ground.
SpanList spans_at(SpanMap *map, int32_t x, int32_t y);

static inline const Span *spans_get(SpanMap *map, Cell span) {
    return &spans_at(map, span.x, span.y).spans[span.z];
}

static inline bool spans_exists(SpanMap *map, Cell span) {
    return span.z >= 0 && span.z < spans_at(map, span.x, span.y).count;
}

Lattice spans_lattice(const SpanMap *map);

// Width and depth; z is 1.
Cell spans_size(const SpanMap *map);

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

// Tells what stood in a span where it is now: `to` is an index in the same column, or -1.
typedef void SpanMoved(void *context, Cell from, int to);

// Call after the ground changed at a column. Each old span there maps to the new one that it
// overlaps most, or failing that to the next one above. `moved` may be NULL.
void spans_refresh(SpanMap *map, int32_t x, int32_t y, SpanMoved *moved, void *context);

// Builds the spans of a box now. Several threads may then read them at once.
void spans_prepare(SpanMap *map, Cell low, Cell high);

// Forgets every span, after the whole ground was replaced.
void spans_forget(SpanMap *map);

// The number of areas that no open link or door joins.
int64_t spans_count_regions(SpanMap *map);
