// How a Life is stored. Tiles are made and dropped only between *legs* of up to 60 generations, in
// which nothing can cross a whole tile. So within a leg, threads share no more than a flag a tile.
#pragma once

#include <stdatomic.h>

#include "sim/life/kernel.h"

enum { LEG_GENERATIONS = 60 };

typedef struct LifeTile {
    struct LifeTile *around[AROUND]; // `void_tile` where there is none
    int32_t places[AROUND];          // theirs in the order, and so in the flags
    int32_t x, y;
    bool is_on_seam; // it or its neighbour round the torus is cut short by the board's end
    bool is_occupied, has_been_stepped, is_needed;
    alignas(64) uint64_t words[]; // the planes of even generations, and then of odd ones
} LifeTile;

typedef struct TileEntry {
    uint64_t key;
    LifeTile *value;
} TileEntry;

struct Life {
    LifeRule rule;
    KernelRule kernel_rule;
    LifeKernel *kernel;
    int64_t origin[2];      // the first cell of tile 0, 0
    int32_t tile_counts[2]; // on a bounded side; else 0
    int64_t generation;
    int64_t leg_end;
    int64_t unsettled_until; // the generation before an edit is unknown, so nothing sleeps yet
    int64_t cells_off_board;
    TileEntry *map;   // stb_ds map
    LifeTile **order; // stb_ds array; the first `ordered` are in reading order
    size_t ordered;
    atomic_uchar *due[2]; // by the parity of the generation: whether each tile is to be stepped
    LifeTile *void_tile;
};

static inline ptrdiff_t life_words_at(const Life *life, int64_t generation) {
    return (generation & 1) * life->kernel_rule.planes * LIFE_TILE;
}

// How many of a tile's columns (axis 0) or rows lie on the board.
static inline int life_tile_extent(const Life *life, int axis, int32_t place) {
    return life->tile_counts[axis] && place + 1 == life->tile_counts[axis]
               ? ((life->rule.board[axis] - 1) & (LIFE_TILE - 1)) + 1
               : LIFE_TILE;
}

LifeTile *life_find_tile(const Life *life, int32_t x, int32_t y);

// Null, with the error set, past the limit.
LifeTile *life_need_tile(Life *life, int32_t x, int32_t y, Error *error);

// Drops every tile.
void life_restart(Life *life, int64_t generation);

// Makes the tiles that the next leg can reach, and drops the rest.
bool life_plan_leg(Life *life, Error *error);

// For qsort, of pointers to tiles.
int life_tiles_by_place(const void *a, const void *b);

LifeKernel *life_best_kernel(void);
