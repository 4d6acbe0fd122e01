#include "sim/life/life.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "grid/row_mask.h"
#include "sim/life/kernel.h"

enum { AROUND = 9, SELF = 4, SWEEP_PERIOD = 64 };

typedef struct Tile {
    uint64_t rows[2][LIFE_TILE]; // by the parity of the generation
    struct Tile *around[AROUND]; // row by row, with itself in the middle
    int32_t x, y;
    uint16_t stirs;    // which of `around` must be stepped next, a bit each
    int64_t queued_at; // the last generation for which it was put in the queue
} Tile;

typedef struct TileEntry {
    uint64_t key;
    Tile *value;
} TileEntry;

struct Life {
    LifeRule rule;
    int64_t generation;
    int64_t cells_off_board;
    int64_t unsettled_until; // the generation before a start is unknown, so nothing sleeps yet
    TileEntry *tiles;        // stb_ds map
    Tile **stepped;          // those of the last step; no other can have changed
    Tile **queue;
};

static uint64_t key_of(int32_t x, int32_t y) {
    return (uint64_t)((uint32_t)y ^ 1U << 31) << 32 | ((uint32_t)x ^ 1U << 31); // sorts by row
}

static Tile *find_tile(const Life *life, int32_t x, int32_t y) {
    TileEntry *tiles = life->tiles;
    ptrdiff_t scratch;
    return tiles ? hmget_ts(tiles, key_of(x, y), scratch) : NULL;
}

static Tile *add_tile(Life *life, int32_t x, int32_t y) {
    Tile *tile = NEW(Tile);
    tile->x = x;
    tile->y = y;
    tile->queued_at = -1;
    hmput(life->tiles, key_of(x, y), tile);
    for (int i = 0; i < AROUND; i++) {
        tile->around[i] = find_tile(life, x + i % 3 - 1, y + i / 3 - 1);
        if (tile->around[i]) {
            tile->around[i]->around[AROUND - 1 - i] = tile;
        }
    }
    return tile;
}

static void drop_tile(Life *life, Tile *tile) {
    for (int i = 0; i < AROUND; i++) {
        if (tile->around[i]) {
            tile->around[i]->around[AROUND - 1 - i] = NULL;
        }
    }
    (void)hmdel(life->tiles, key_of(tile->x, tile->y));
    free(tile);
}

static void restart(Life *life, int64_t generation) {
    for (ptrdiff_t i = 0; i < hmlen(life->tiles); i++) {
        free(life->tiles[i].value);
    }
    hmfree(life->tiles);
    arrfree(life->stepped);
    arrfree(life->queue);
    life->generation = generation;
    life->unsettled_until = generation + 2;
}

Life *life_create(const LifeRule *rule) {
    Life *life = NEW(Life);
    life->rule = *rule;
    restart(life, 0);
    return life;
}

void life_destroy(Life *life) {
    if (life) {
        restart(life, 0);
        free(life);
    }
}

// Which of the 64 cells from `start` lie on a board side of this length.
static uint64_t board_mask(int32_t length, int64_t start) {
    if (length == 0) {
        return UINT64_MAX;
    }
    const int64_t from = MAX(life_centred_start(length) - start, 0);
    const int64_t to = MIN(life_centred_start(length) + length - start, LIFE_TILE);
    return from < to ? row_mask_first((int)(to - from)) << from : 0;
}

static bool fail_too_large(Error *error) {
    return FAIL(error, "the pattern is past the limit of %d tiles of 64 by 64 cells (about 1 GiB)",
                LIFE_MAX_TILES);
}

bool life_add_run(Life *life, int64_t x, int64_t y, int64_t length, Error *error) {
    assert(life->unsettled_until == life->generation + 2);
    if (MAX(llabs(x) + length, llabs(y)) > LIFE_MAX_COORDINATE) {
        return FAIL(error, "cells lie past the limit of %" PRId64 " from the origin",
                    LIFE_MAX_COORDINATE);
    }
    if (length / LIFE_TILE > LIFE_MAX_TILES) {
        return fail_too_large(error);
    }
    life->cells_off_board += length;
    for (const int64_t end = x + length; x < end && (board_mask(life->rule.board[1], y) & 1);) {
        const int first = (int)(x & (LIFE_TILE - 1));
        const int count = (int)MIN(end - x, LIFE_TILE - first);
        const uint64_t cells =
            row_mask_first(count) << first & board_mask(life->rule.board[0], x - first);
        const int32_t tile_x = (int32_t)(x >> LIFE_TILE_BITS);
        const int32_t tile_y = (int32_t)(y >> LIFE_TILE_BITS);
        Tile *tile = find_tile(life, tile_x, tile_y);
        if (!tile && hmlen(life->tiles) >= LIFE_MAX_TILES) {
            return fail_too_large(error);
        }
        tile = tile ? tile : add_tile(life, tile_x, tile_y);
        tile->rows[0][y & (LIFE_TILE - 1)] |= cells;
        tile->rows[1][y & (LIFE_TILE - 1)] |= cells;
        life->cells_off_board -= count_bits(cells);
        x += count;
    }
    return true;
}

// The tiles around and including this one that these cells of it touch.
static uint16_t touched_by(const uint64_t *rows) {
    uint64_t all = 0;
    for (int y = 0; y < LIFE_TILE; y++) {
        all |= rows[y];
    }
    const uint64_t bands[3] = {rows[0], all, rows[LIFE_TILE - 1]};
    unsigned touched = 0;
    for (int i = 0; i < 3; i++) {
        touched |= (unsigned)((bands[i] & 1) | (bands[i] ? 2 : 0) | bands[i] >> 63 << 2) << 3 * i;
    }
    return (uint16_t)touched;
}

static void step_tile(const Life *life, Tile *tile) {
    static const uint64_t EMPTY[LIFE_TILE];
    const int now = (int)(life->generation & 1);
    const uint64_t *around[AROUND];
    for (int i = 0; i < AROUND; i++) {
        around[i] = tile->around[i] ? tile->around[i]->rows[now] : EMPTY;
    }
    uint64_t next[LIFE_TILE];
    life_kernel(&life->rule, around, next);
    const uint64_t columns = board_mask(life->rule.board[0], (int64_t)tile->x * LIFE_TILE);
    const uint64_t rows = board_mask(life->rule.board[1], (int64_t)tile->y * LIFE_TILE);
    uint64_t changes[LIFE_TILE]; // from two generations ago
    for (int y = 0; y < LIFE_TILE; y++) {
        next[y] &= rows >> y & 1 ? columns : 0;
        changes[y] = next[y] ^ tile->rows[!now][y];
    }
    memcpy(tile->rows[!now], next, sizeof next);
    tile->stirs = touched_by(changes);
}

static bool queue_around(Life *life, Tile *tile) {
    for (int i = 0; i < AROUND; i++) {
        if (!(tile->stirs >> i & 1)) {
            continue;
        }
        if (!tile->around[i] && hmlen(life->tiles) >= LIFE_MAX_TILES) {
            return false;
        }
        Tile *next = tile->around[i] ? tile->around[i]
                                     : add_tile(life, tile->x + i % 3 - 1, tile->y + i / 3 - 1);
        if (next->queued_at != life->generation) {
            next->queued_at = life->generation;
            arrput(life->queue, next);
        }
    }
    return true;
}

// An empty tile that sleeps acts just as a missing one does.
static void sweep(Life *life) {
    for (ptrdiff_t i = hmlen(life->tiles) - 1; i >= 0; i--) {
        Tile *tile = life->tiles[i].value;
        if (tile->queued_at != life->generation && life_tile_is_empty(life_tile(life, (size_t)i))) {
            drop_tile(life, tile);
        }
    }
}

bool life_step(Life *life, Error *error) {
    if (life->generation < life->unsettled_until) {
        arrclear(life->stepped);
        for (ptrdiff_t i = 0; i < hmlen(life->tiles); i++) {
            Tile *tile = life->tiles[i].value;
            tile->stirs = touched_by(tile->rows[0]) | touched_by(tile->rows[1]) | 1 << SELF;
            arrput(life->stepped, tile);
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(life->stepped); i++) {
        if (!queue_around(life, life->stepped[i])) {
            return fail_too_large(error);
        }
    }
    if (life->generation % SWEEP_PERIOD == 0) {
        sweep(life);
    }
    const ptrdiff_t count = arrlen(life->queue);
#pragma omp parallel for if (count > 256)
    for (ptrdiff_t i = 0; i < count; i++) {
        step_tile(life, life->queue[i]);
    }
    Tile **spare = life->stepped;
    life->stepped = life->queue;
    life->queue = spare;
    arrclear(life->queue);
    life->generation++;
    return true;
}

const LifeRule *life_rule(const Life *life) {
    return &life->rule;
}

int64_t life_generation(const Life *life) {
    return life->generation;
}

bool life_is_alive(const Life *life, int64_t x, int64_t y) {
    const Tile *tile =
        find_tile(life, (int32_t)(x >> LIFE_TILE_BITS), (int32_t)(y >> LIFE_TILE_BITS));
    return tile &&
           tile->rows[life->generation & 1][y & (LIFE_TILE - 1)] >> (x & (LIFE_TILE - 1)) & 1;
}

size_t life_tile_count(const Life *life) {
    return hmlenu(life->tiles);
}

static LifeTileView view_of(const Life *life, const Tile *tile) {
    const int now = (int)(life->generation & 1);
    return (LifeTileView){tile->x, tile->y, tile->rows[now], tile->rows[!now]};
}

LifeTileView life_tile(const Life *life, size_t index) {
    return view_of(life, life->tiles[index].value);
}

LifeTileView life_tile_at(const Life *life, int32_t x, int32_t y) {
    const Tile *tile = find_tile(life, x, y);
    assert(tile);
    return view_of(life, tile);
}

bool life_tile_is_empty(LifeTileView tile) {
    return !touched_by(tile.now) && !touched_by(tile.before);
}

int64_t life_cells_off_board(const Life *life) {
    return life->cells_off_board;
}

LifeCensus life_census(const Life *life) {
    LifeCensus census = {.low = {INT64_MAX, INT64_MAX}, .high = {INT64_MIN, INT64_MIN}};
    for (size_t i = 0; i < life_tile_count(life); i++) {
        const LifeTileView tile = life_tile(life, i);
        uint64_t occupied[2] = {0, 0}; // columns, rows
        for (int y = 0; y < LIFE_TILE; y++) {
            census.population += count_bits(tile.now[y]);
            occupied[0] |= tile.now[y];
            occupied[1] |= (uint64_t)(tile.now[y] != 0) << y;
        }
        for (int axis = 0; axis < 2 && occupied[0]; axis++) {
            const int64_t start = (int64_t)(axis ? tile.y : tile.x) * LIFE_TILE;
            census.low[axis] = MIN(census.low[axis], start + lowest_bit(occupied[axis]));
            census.high[axis] = MAX(census.high[axis], start + highest_bit(occupied[axis]));
        }
    }
    return census;
}

static int by_place(const void *a, const void *b) {
    const uint64_t first = key_of(((const LifeTileView *)a)->x, ((const LifeTileView *)a)->y);
    const uint64_t second = key_of(((const LifeTileView *)b)->x, ((const LifeTileView *)b)->y);
    return (first > second) - (first < second);
}

void life_write(const Life *life, Sink sink) {
    LifeTileView *tiles = NEW_ARRAY(LifeTileView, life_tile_count(life));
    size_t count = 0;
    for (size_t i = 0; i < life_tile_count(life); i++) {
        tiles[count] = life_tile(life, i);
        count += touched_by(tiles[count].now) != 0;
    }
    qsort(tiles, count, sizeof *tiles, by_place);
    sink_u32(sink, (uint32_t)life->rule.birth << 16 | life->rule.survival);
    sink_i32(sink, life->rule.board[0]);
    sink_i32(sink, life->rule.board[1]);
    sink_u64(sink, (uint64_t)life->generation);
    sink_u32(sink, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        sink_i32(sink, tiles[i].x);
        sink_i32(sink, tiles[i].y);
        for (int y = 0; y < LIFE_TILE; y++) {
            sink_u64(sink, tiles[i].now[y]);
        }
    }
    free(tiles);
}

bool life_read(Life *life, Reader *reader, Error *error) {
    const uint32_t counts = reader_u32(reader);
    life->rule = (LifeRule){.birth = counts >> 16 & 0x1FE, .survival = counts & 0x1FF};
    life->rule.board[0] = reader_i32(reader);
    life->rule.board[1] = reader_i32(reader);
    restart(life, (int64_t)(reader_u64(reader) & INT64_MAX / 2));
    const uint32_t count = reader_u32(reader);
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        const int32_t x = reader_i32(reader);
        const int32_t y = reader_i32(reader);
        if (count > LIFE_MAX_TILES || MAX(llabs(x), llabs(y)) > INT32_MAX / 2 ||
            find_tile(life, x, y)) {
            return FAIL(error, "the stored pattern is damaged");
        }
        Tile *tile = add_tile(life, x, y);
        for (int row = 0; row < LIFE_TILE; row++) {
            tile->rows[0][row] = tile->rows[1][row] = reader_u64(reader);
        }
    }
    return !reader->failed || FAIL(error, "the stored pattern is cut off");
}
