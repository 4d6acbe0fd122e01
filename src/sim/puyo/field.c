#include "sim/puyo/field.h"

#define FLOOR ((CellSet)0x00010001 << 64 | 0x0001000100010001)
#define LOWEST_ROWS(count) (FLOOR * ((1U << (count)) - 1))
#define POPPING LOWEST_ROWS(FIELD_POPPING_ROWS)
#define FALLING LOWEST_ROWS(FIELD_ROWS - 1)

CellSet cell_set_flood(CellSet seeds, CellSet within) {
    for (CellSet grown; (grown = cell_set_grown(seeds) & within) != seeds;) {
        seeds = grown;
    }
    return seeds;
}

Puyo field_get(const Field *field, int column, int row) {
    const CellSet cell = cell_set_of(column, row);
    return (Puyo)(((field->planes[0] & cell) != 0) | ((field->planes[1] & cell) != 0) << 1 |
                  ((field->planes[2] & cell) != 0) << 2);
}

LinkMask field_link_mask(const Field *field, int column, int row) {
    const Puyo own = field_get(field, column, row);
    if (own == PUYO_NONE || own == PUYO_GARBAGE) {
        return 0;
    }
    return link_mask(
        field_get(field, column, row + 1) == own, field_get(field, column + 1, row) == own,
        field_get(field, column, row - 1) == own, field_get(field, column - 1, row) == own);
}

CellSet field_fall(Field *field) {
    const CellSet filled = field_filled(field) & FALLING;
    // Adding 1 to a column clears the run of puyos that rests on its floor.
    const CellSet floating = filled & (filled + FLOOR);
    for (int plane = 0; plane < 3; plane++) {
        field->planes[plane] =
            (field->planes[plane] & ~floating) | (field->planes[plane] & floating) >> 1;
    }
    return floating >> 1;
}

// Every group of four or more has a cell with three links, or two linked cells with two each.
static CellSet large_groups(CellSet cells) {
    const CellSet up = cells & cells >> 1;
    const CellSet down = cells & cells << 1;
    const CellSet right = cells & cells >> 16;
    const CellSet left = cells & cells << 16;
    const CellSet three = (up & down & (left | right)) | (left & right & (up | down));
    const CellSet two = (up & down) | (left & right) | ((up | down) & (left | right));
    const CellSet seeds = three | (two & (two >> 1 | two >> 16));
    return seeds ? cell_set_flood(seeds, cells) : 0;
}

static CellSet popping_colours(const Field *field) {
    CellSet cells = 0;
    for (Puyo colour = PUYO_RED; colour < PUYO_GARBAGE; colour++) {
        cells |= large_groups(field_cells_of(field, colour) & POPPING);
    }
    return cells;
}

static CellSet with_garbage(const Field *field, CellSet cells) {
    return cells | (cell_set_grown(cells) & field_cells_of(field, PUYO_GARBAGE) & POPPING);
}

Pop field_find_pop(const Field *field, int step) {
    static const int COLOUR_BONUS[] = {0, 0, 3, 6, 12, 24};
    static const int GROUP_BONUS[] = {[4] = 0, 2, 3, 4, 5, 6, 7, 10};
    const CellSet cells = popping_colours(field);
    int bonus = step < 4 ? 8 * (step - 1) : 32 * (step - 3);
    int colours = 0;
    for (Puyo colour = PUYO_RED; colour < PUYO_GARBAGE; colour++) {
        CellSet left = cells & field_cells_of(field, colour);
        colours += left != 0;
        while (left) {
            const CellSet group = cell_set_flood(left & -left, left);
            bonus += GROUP_BONUS[MIN(cell_set_count(group), (int)COUNT_OF(GROUP_BONUS) - 1)];
            left &= ~group;
        }
    }
    return (Pop){with_garbage(field, cells),
                 10 * cell_set_count(cells) * CLAMP(bonus + COLOUR_BONUS[colours], 1, 999)};
}

int field_run_chain(Field *field) {
    int steps = 0;
    for (CellSet cells; (cells = popping_colours(field)); steps++) {
        field_set(field, with_garbage(field, cells), PUYO_NONE);
        while (field_fall(field)) {
        }
    }
    return steps;
}
