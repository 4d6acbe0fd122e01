// Life on an endless plane, a bounded one or a torus, as tiles of 64×64 bits. A tile sleeps while
// it and its neighbours repeat with period 1 or 2, and those far from any cell are dropped.
#pragma once

#include "base/stream.h"
#include "sim/life/rule.h"

enum { LIFE_TILE_BITS = 6, LIFE_TILE = 1 << LIFE_TILE_BITS, LIFE_MAX_TILES = 1 << 20 };

constexpr int64_t LIFE_MAX_COORDINATE = INT64_C(4000000000);

typedef struct Life Life;

Life *life_create(const LifeRule *rule);
void life_destroy(Life *life);

// Gives a state to the cells (x + i, y) for each bit i. 0 is dead, 1 alive, and the rest dying.
// Cells off a bounded board are left out. False past the limits above.
bool life_set_cells(Life *life, int64_t x, int64_t y, uint64_t cells, int state, Error *error);

// The same for `length` cells from (x, y) to the right.
bool life_set_run(Life *life, int64_t x, int64_t y, int64_t length, int state, Error *error);

// Fails with the message for too many tiles, if they are.
bool life_check_room(const Life *life, uint64_t tiles, Error *error);

int64_t life_cells_off_board(const Life *life);

// False if the pattern would outgrow the limit. It then stands at the last generation that fits.
bool life_advance(Life *life, int64_t generations, Error *error);

const LifeRule *life_rule(const Life *life);
int64_t life_generation(const Life *life);
int life_state_at(const Life *life, int64_t x, int64_t y);

// Cells from `low` up to and not including `end`.
typedef struct LifeArea {
    int64_t low[2], end[2];
} LifeArea;

// The union of this with any area is that area.
constexpr LifeArea LIFE_NOWHERE = {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}};

static inline LifeArea life_areas_union(LifeArea a, LifeArea b) {
    return (LifeArea){{MIN(a.low[0], b.low[0]), MIN(a.low[1], b.low[1])},
                      {MAX(a.end[0], b.end[0]), MAX(a.end[1], b.end[1])}};
}

static inline bool life_areas_overlap(LifeArea a, LifeArea b) {
    return a.low[0] < b.end[0] && b.low[0] < a.end[0] && a.low[1] < b.end[1] && b.low[1] < a.end[1];
}

// Dying cells count, as they do in Golly.
typedef struct LifeCensus {
    int64_t population;
    LifeArea bounds; // all 0 if there are no cells
} LifeCensus;

LifeCensus life_census(const Life *life);

// Calls back for each run of cells in one state, in reading order, until that returns false.
typedef bool LifeRunVisitor(void *context, int64_t x, int64_t y, int64_t length, int state);
bool life_visit_runs(const Life *life, LifeRunVisitor *visit, void *context);

// A plane is 64 words, in which bit i is the cell at x = i. Its rows are interleaved so that rows
// that follow each other lie in the same lane of vectors that follow each other.
static inline int life_row(int y) {
    return (y & 7) << 3 | y >> 3;
}

// The planes of live cells now and a generation ago. After each come those that hold, in binary,
// for how long a cell has been dying.
typedef struct LifeTileView {
    int32_t x, y;
    LifeArea area;
    int planes;
    const uint64_t *now, *before;
} LifeTileView;

size_t life_tile_count(const Life *life);
LifeTileView life_tile(const Life *life, size_t index);

// A tile that does not exist is empty.
LifeTileView life_tile_at(const Life *life, int32_t x, int32_t y);

// Now and a generation ago.
bool life_tile_is_empty(LifeTileView tile);

// The cells of a row, alive or dying.
uint64_t life_tile_cells(LifeTileView tile, int y);
int life_tile_state(LifeTileView tile, int x, int y);

// Equal patterns give equal bytes, whatever their history. Reading needs a Life of the same rule.
void life_write(const Life *life, Sink sink);
Life *life_create_as_stored(Bytes state, Error *error); // empty, and fit to read that state
bool life_read(Life *life, Reader *reader, Error *error);
