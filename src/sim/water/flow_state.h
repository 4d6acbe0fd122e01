// How a flow is stored. The nth span of every column makes a layer, whose planes are plain arrays
// over the whole ground, so that the links within a layer are stepped in vector registers. The
// system gives a plane's pages only when they are touched. Links between layers are few, and are
// listed.
#pragma once

#include "sim/water/flow.h"

enum { FLOW_WAYS = 3 }; // a cell holds the links on its first three sides, or two on squares

typedef struct FlowLayer {
    int32_t *floor, *ceiling; // equal where there is no span
    int32_t *volume, *earlier, *head, *held;
    int32_t *crossing; // what its listed links ask for or bring, during a pass
    float *share;      // of its outflows that it could afford in the last sub-step
    float *flows[FLOW_WAYS];
    int32_t *open;    // a bit for each of those links
    int32_t *stirred; // not 0 if the last sub-step changed anything here
    void *storage;
} FlowLayer;

// Each end of a link between layers has a copy of it, with the opposite sign.
typedef struct CrossLink {
    int32_t from, to; // in the planes
    int16_t from_layer, to_layer;
    int32_t side;
    float flow;
} CrossLink;

typedef struct FlowTile {
    bool is_loaded, is_linked, is_measured, is_chosen;
    int32_t layer_count;
    uint64_t roofed;   // a bit for each layer with a ceiling in or beside the tile; the last is for
                       // all above
    CrossLink *links;  // stb_ds array, in the order of their `from` cells
    uint16_t stirs;    // which of the nine tiles around must be stepped next
    bool was_changing; // in the last tick
    bool has_full_span;
    int32_t deepest;
    uint64_t revision;
} FlowTile;

struct Flow {
    SpanMap *spans;
    Lattice lattice;
    Cell size, tile_counts;
    int32_t stride;
    FlowLayer *layers; // stb_ds arrays
    int32_t *stirring; // the tiles whose `stirs` is not 0
    int32_t *stepped;
    FlowTile *tiles;
    int64_t volume;
    uint64_t revision;
    int steps;
    bool is_past_limit;
    bool keeps_vectors_narrow; // even where there is AVX2, for the tests
};

// The planes have a border, so the neighbours of every cell exist.
static inline int32_t flow_index(const Flow *flow, int32_t x, int32_t y) {
    return (y + 1) * flow->stride + x + 16;
}

static inline int flow_way_count(Lattice lattice) {
    return lattice_sides(lattice) / 2;
}

// On squares the ways are right and down.
static inline int flow_way_side(Lattice lattice, int way) {
    return way + (lattice == LATTICE_SQUARE);
}

// From a cell of row y to its neighbour on a side, in the planes.
static inline int32_t flow_offset(const Flow *flow, int32_t y, int side) {
    const Cell next = lattice_neighbour(flow->lattice, (Cell){0, y, 0}, side);
    return (next.y - y) * flow->stride + next.x;
}

static inline FlowTile *flow_tile_at(const Flow *flow, int32_t x, int32_t y) {
    return &flow->tiles[y / FLOW_TILE * flow->tile_counts.x + x / FLOW_TILE];
}

static inline Cell flow_tile_origin(const Flow *flow, int32_t index) {
    return (Cell){index % flow->tile_counts.x * FLOW_TILE, index / flow->tile_counts.x * FLOW_TILE,
                  0};
}

// Loads a tile and those around it, and finds its links.
void flow_prepare_tile(Flow *flow, int32_t index);

// Has the tiles near a cell stepped in the next tick.
void flow_stir(Flow *flow, int32_t x, int32_t y);

// Finds a tile's deepest water and, after a tick, what moved in it.
void flow_measure_tile(Flow *flow, int32_t index, bool was_stepped);

// Tiles side by side in one row, to be stepped together.
typedef struct FlowRun {
    int32_t first_tile, tile_count;
} FlowRun;

typedef enum FlowPass { PASS_PUSH, PASS_AFFORD, PASS_MOVE, PASS_COUNT } FlowPass;

// Every run must finish a pass before any starts the next.
void flow_run_pass(Flow *flow, const FlowStep *step, FlowRun run, FlowPass pass);
