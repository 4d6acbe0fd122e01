// The Puyo field and its rules: links, falling, popping and scores. Columns and rows count from 0
// at the bottom left. A field is a small value, so the game and its search share this code.
#pragma once

#include "grid/link_mask.h"

enum {
    FIELD_COLUMNS = 6,
    FIELD_ROWS = 14,
    FIELD_POPPING_ROWS = 12,
    FIELD_CELLS = FIELD_COLUMNS * FIELD_ROWS
};
enum { SPAWN_COLUMN = 2, SPAWN_ROW = 11, POPPING_GROUP = 4 };

typedef enum Puyo {
    PUYO_NONE,
    PUYO_RED,
    PUYO_GREEN,
    PUYO_BLUE,
    PUYO_YELLOW,
    PUYO_PURPLE,
    PUYO_GARBAGE,
    PUYO_KINDS
} Puyo;

// A bit for each cell: 16 to a column, from its bottom up.
typedef unsigned __int128 CellSet;

typedef struct Field {
    CellSet planes[3]; // the bits of each cell's Puyo
} Field;

// Empty outside the field.
static inline CellSet cell_set_of(int column, int row) {
    return column >= 0 && column < FIELD_COLUMNS && row >= 0 && row < FIELD_ROWS
               ? (CellSet)1 << (16 * column + row)
               : 0;
}

static inline int cell_set_count(CellSet cells) {
    return count_bits((uint64_t)cells) + count_bits((uint64_t)(cells >> 64));
}

// The cells, and those beside them.
static inline CellSet cell_set_grown(CellSet cells) {
    return cells | cells << 1 | cells >> 1 | cells << 16 | cells >> 16;
}

// The cells of `within` that are joined to the seeds.
CellSet cell_set_flood(CellSet seeds, CellSet within);

static inline CellSet field_filled(const Field *field) {
    return field->planes[0] | field->planes[1] | field->planes[2];
}

static inline CellSet field_cells_of(const Field *field, Puyo puyo) {
    const CellSet *planes = field->planes;
    return (puyo & 1 ? planes[0] : ~planes[0]) & (puyo & 2 ? planes[1] : ~planes[1]) &
           (puyo & 4 ? planes[2] : ~planes[2]);
}

// The row of a column's lowest gap, up to the last row.
static inline int field_height(const Field *field, int column) {
    return MIN(lowest_bit(~(uint64_t)(field_filled(field) >> 16 * column)), FIELD_ROWS - 1);
}

static inline void field_set(Field *field, CellSet cells, Puyo puyo) {
    for (unsigned plane = 0; plane < 3; plane++) {
        field->planes[plane] = (field->planes[plane] & ~cells) | (puyo >> plane & 1 ? cells : 0);
    }
}

Puyo field_get(const Field *field, int column, int row);
LinkMask field_link_mask(const Field *field, int column, int row);

// Whatever floats falls by one row. Returns the cells that those are in now.
CellSet field_fall(Field *field);

// One step of a chain.
typedef struct Pop {
    CellSet cells; // garbage included; none if nothing pops
    int32_t score;
} Pop;

// `step` counts from 1. The field is left as it is.
Pop field_find_pop(const Field *field, int step);

// Pops and falls until all is still. Returns the number of steps.
int field_run_chain(Field *field);
