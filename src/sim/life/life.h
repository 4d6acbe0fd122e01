// Life on an endless plane of 64×64 bit tiles. A tile sleeps while it and its neighbours repeat
// with period 1 or 2, and empty ones are dropped.
#pragma once

#include "base/stream.h"
#include "sim/life/rule.h"

enum { LIFE_TILE_BITS = 6, LIFE_TILE = 1 << LIFE_TILE_BITS, LIFE_MAX_TILES = 1 << 20 };

#define LIFE_MAX_COORDINATE INT64_C(4000000000)

typedef struct Life Life;

Life *life_create(const LifeRule *rule);
void life_destroy(Life *life);

// Brings `length` cells to life from (x, y) to the right, before the first step. Cells off a
// bounded board are left out. False past the limits above.
bool life_add_run(Life *life, int64_t x, int64_t y, int64_t length, Error *error);

int64_t life_cells_off_board(const Life *life);

// False, with nothing changed, if the pattern would outgrow the limit.
bool life_step(Life *life, Error *error);

const LifeRule *life_rule(const Life *life);
int64_t life_generation(const Life *life);
bool life_is_alive(const Life *life, int64_t x, int64_t y);

typedef struct LifeCensus {
    int64_t population;
    int64_t low[2], high[2]; // the bounding box, if anything lives
} LifeCensus;

LifeCensus life_census(const Life *life);

// A tile's rows now and a generation ago. Bit i of a row is the cell at x = 64 × tile x + i.
typedef struct LifeTileView {
    int32_t x, y;
    const uint64_t *now, *before;
} LifeTileView;

size_t life_tile_count(const Life *life);
LifeTileView life_tile(const Life *life, size_t index);

// The tile must exist.
LifeTileView life_tile_at(const Life *life, int32_t x, int32_t y);

// Now and a generation ago.
bool life_tile_is_empty(LifeTileView tile);

// Equal patterns give equal bytes, whatever their history.
void life_write(const Life *life, Sink sink);
bool life_read(Life *life, Reader *reader, Error *error);
