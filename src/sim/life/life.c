// A Life's cells: setting them, looking at them, and storing them.
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "grid/row_mask.h"
#include "sim/life/tiles.h"

// `x` and `y` count from the first tile, and the cells lie in one tile.
static bool set_in_tile(Life *life, int64_t x, int64_t y, uint64_t cells, int state, Error *error) {
    const int32_t place[2] = {(int32_t)(x >> LIFE_TILE_BITS), (int32_t)(y >> LIFE_TILE_BITS)};
    const int32_t *board = life->rule.board;
    const bool is_off =
        (board[0] && (x < 0 || x >= board[0])) || (board[1] && (y < 0 || y >= board[1]));
    const uint64_t kept = is_off ? 0 : cells & row_mask_first(life_tile_extent(life, 0, place[0]));
    life->cells_off_board += state && cells != kept ? count_bits(cells ^ kept) : 0;
    if (!kept) {
        return true;
    }
    LifeTile *tile = life_need_tile(life, place[0], place[1], error);
    const int planes = life->kernel_rule.planes;
    const int bits = state < 2 ? state : (state - 1) << 1;
    for (ptrdiff_t i = 0; tile && i < 2 * (ptrdiff_t)planes; i++) {
        uint64_t *word = &tile->words[i * LIFE_TILE + life_row((int)(y & (LIFE_TILE - 1)))];
        *word = bits >> (i < planes ? i : i - planes) & 1 ? *word | kept : *word & ~kept;
        tile->has_been_stepped = true;
    }
    return tile;
}

static bool check_place(int64_t x, int64_t y, int64_t length, Error *error) {
    return MAX(llabs(x) + length, llabs(y)) <= LIFE_MAX_COORDINATE ||
           FAIL(error, "cells lie past the limit of %" PRId64 " from the origin",
                LIFE_MAX_COORDINATE);
}

bool life_set_cells(Life *life, int64_t x, int64_t y, uint64_t cells, int state, Error *error) {
    if (!cells) {
        return true;
    }
    if (state > life->rule.dying_states + 1) {
        return FAIL(error, "a cell has state %d, and the rule's last is %d", state,
                    life->rule.dying_states + 1);
    }
    life->leg_end = life->generation;
    life->unsettled_until = life->generation + 2;
    const int shift = (int)((x - life->origin[0]) & (LIFE_TILE - 1));
    const int64_t left = x - life->origin[0] - shift;
    return check_place(x, y, 0, error) &&
           set_in_tile(life, left, y - life->origin[1], cells << shift, state, error) &&
           set_in_tile(life, left + LIFE_TILE, y - life->origin[1], cells >> 1 >> (63 - shift),
                       state, error);
}

bool life_set_run(Life *life, int64_t x, int64_t y, int64_t length, int state, Error *error) {
    bool is_good =
        check_place(x, y, length, error) &&
        life_check_room(life, 3 * (uint64_t)length / LIFE_TILE, error); // with the ring around it
    for (int64_t done = 0; is_good && done < length; done += LIFE_TILE) {
        is_good = life_set_cells(life, x + done, y,
                                 row_mask_first((int)MIN(length - done, LIFE_TILE)), state, error);
    }
    return is_good;
}

const LifeRule *life_rule(const Life *life) {
    return &life->rule;
}

int64_t life_generation(const Life *life) {
    return life->generation;
}

int64_t life_cells_off_board(const Life *life) {
    return life->cells_off_board;
}

size_t life_tile_count(const Life *life) {
    return arrlenu(life->order);
}

static LifeTileView view_of(const Life *life, const LifeTile *tile, int32_t x, int32_t y) {
    const int64_t left = life->origin[0] + (int64_t)x * LIFE_TILE;
    const int64_t top = life->origin[1] + (int64_t)y * LIFE_TILE;
    return (LifeTileView){x,
                          y,
                          {{left, top}, {left + LIFE_TILE, top + LIFE_TILE}},
                          life->kernel_rule.planes,
                          tile->words + life_words_at(life, life->generation),
                          tile->words + life_words_at(life, life->generation + 1)};
}

LifeTileView life_tile(const Life *life, size_t index) {
    const LifeTile *tile = life->order[index];
    return view_of(life, tile, tile->x, tile->y);
}

LifeTileView life_tile_at(const Life *life, int32_t x, int32_t y) {
    const LifeTile *tile = life_find_tile(life, x, y);
    return view_of(life, tile ? tile : life->void_tile, x, y);
}

static bool has_cells(const uint64_t *words, int planes) {
    uint64_t any = 0;
    for (int i = 0; i < planes * LIFE_TILE && !any; i += 16) {
        for (int k = 0; k < 16; k++) {
            any |= words[i + k];
        }
    }
    return any;
}

bool life_tile_is_empty(LifeTileView tile) {
    return !has_cells(tile.now, tile.planes) && !has_cells(tile.before, tile.planes);
}

uint64_t life_tile_cells(LifeTileView tile, int y) {
    uint64_t cells = 0;
    for (int plane = 0; plane < tile.planes; plane++) {
        cells |= tile.now[plane * LIFE_TILE + life_row(y)];
    }
    return cells;
}

int life_tile_state(LifeTileView tile, int x, int y) {
    int bits = 0;
    for (int plane = 0; plane < tile.planes; plane++) {
        bits |= (int)(tile.now[plane * LIFE_TILE + life_row(y)] >> x & 1) << plane;
    }
    return bits < 2 ? bits : (bits >> 1) + 1;
}

int life_state_at(const Life *life, int64_t x, int64_t y) {
    x -= life->origin[0];
    y -= life->origin[1];
    return life_tile_state(
        life_tile_at(life, (int32_t)(x >> LIFE_TILE_BITS), (int32_t)(y >> LIFE_TILE_BITS)),
        (int)(x & (LIFE_TILE - 1)), (int)(y & (LIFE_TILE - 1)));
}

LifeCensus life_census(const Life *life) {
    LifeCensus census = {0, {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}}};
    for (size_t i = 0; i < life_tile_count(life); i++) {
        const LifeTileView tile = life_tile(life, i);
        uint64_t occupied[2] = {0, 0}; // columns, rows
        for (int y = 0; y < LIFE_TILE; y++) {
            const uint64_t cells = life_tile_cells(tile, y);
            census.population += cells ? count_bits(cells) : 0;
            occupied[0] |= cells;
            occupied[1] |= (uint64_t)(cells != 0) << y;
        }
        for (int axis = 0; axis < 2 && occupied[0]; axis++) {
            census.bounds.low[axis] =
                MIN(census.bounds.low[axis], tile.area.low[axis] + lowest_bit(occupied[axis]));
            census.bounds.end[axis] =
                MAX(census.bounds.end[axis], tile.area.low[axis] + highest_bit(occupied[axis]) + 1);
        }
    }
    return census.population ? census : (LifeCensus){};
}

// Those with cells, in reading order, as an stb_ds array.
static LifeTile **tiles_in_use(const Life *life) {
    LifeTile **tiles = nullptr;
    for (size_t i = 0; i < life_tile_count(life); i++) {
        if (has_cells(life_tile(life, i).now, life->kernel_rule.planes)) {
            arrput(tiles, life->order[i]);
        }
    }
    if (life->ordered < life_tile_count(life)) {
        arrsort(tiles, life_tiles_by_place);
    }
    return tiles;
}

bool life_visit_runs(const Life *life, LifeRunVisitor *visit, void *context) {
    LifeTile **tiles = tiles_in_use(life);
    int64_t run[3] = {0, 0, 0}; // x, y and length
    int run_state = 0;
    bool is_good = true;
    for (ptrdiff_t first = 0, end = 0; first < arrlen(tiles); first = end) {
        while (end < arrlen(tiles) && tiles[end]->y == tiles[first]->y) {
            end++;
        }
        for (ptrdiff_t i = 0; is_good && i < LIFE_TILE * (end - first); i++) {
            const LifeTile *held = tiles[first + i % (end - first)];
            const LifeTileView tile = view_of(life, held, held->x, held->y);
            const int row = (int)(i / (end - first));
            for (uint64_t left = life_tile_cells(tile, row); is_good && left; left &= left - 1) {
                const int64_t x = tile.area.low[0] + lowest_bit(left);
                const int state = life_tile_state(tile, lowest_bit(left), row);
                if (x != run[0] + run[2] || tile.area.low[1] + row != run[1] ||
                    state != run_state) {
                    is_good = !run[2] || visit(context, run[0], run[1], run[2], run_state);
                    memcpy(run, (int64_t[]){x, tile.area.low[1] + row, 0}, sizeof run);
                    run_state = state;
                }
                run[2]++;
            }
        }
    }
    arrfree(tiles);
    return is_good && (!run[2] || visit(context, run[0], run[1], run[2], run_state));
}

void life_write(const Life *life, Sink sink) {
    char rule[LIFE_RULE_TEXT_SIZE] = "";
    life_rule_format(&life->rule, rule);
    sink_bytes(sink, rule, sizeof rule);
    sink_u64(sink, (uint64_t)life->generation);
    LifeTile **tiles = tiles_in_use(life);
    sink_u32(sink, (uint32_t)arrlen(tiles));
    for (ptrdiff_t i = 0; i < arrlen(tiles); i++) {
        sink_i32(sink, tiles[i]->x);
        sink_i32(sink, tiles[i]->y);
        sink_u64s(sink, tiles[i]->words + life_words_at(life, life->generation),
                  (size_t)life_words_at(life, 1));
    }
    arrfree(tiles);
}

Life *life_create_as_stored(Bytes state, Error *error) {
    char text[LIFE_RULE_TEXT_SIZE + 1] = "";
    reader_bytes(&(Reader){state, false}, text, LIFE_RULE_TEXT_SIZE);
    LifeRule rule;
    return life_rule_parse(&rule, text, error) ? life_create(&rule) : nullptr;
}

bool life_read(Life *life, Reader *reader, Error *error) {
    char rules[2][LIFE_RULE_TEXT_SIZE] = {"", ""};
    life_rule_format(&life->rule, rules[0]);
    reader_bytes(reader, rules[1], sizeof rules[1]);
    reader->failed |= memcmp(rules[0], rules[1], sizeof rules[0]) != 0;
    life_restart(life, reader_count(reader));
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        int32_t place[2];
        for (int axis = 0; axis < 2; axis++) {
            place[axis] = reader_i32(reader);
            reader->failed |= life->tile_counts[axis]
                                  ? place[axis] < 0 || place[axis] >= life->tile_counts[axis]
                                  : llabs(place[axis]) > INT32_MAX / 2;
        }
        LifeTile *tile = reader->failed ? nullptr : life_need_tile(life, place[0], place[1], error);
        reader->failed |= !tile;
        for (ptrdiff_t i = 0; tile && i < life_words_at(life, 1); i++) {
            tile->words[i] = tile->words[i + life_words_at(life, 1)] = reader_u64(reader);
            tile->has_been_stepped = true;
        }
    }
    return !reader->failed || FAIL(error, "the stored pattern is damaged");
}
