#include "sim/puyo/pair.h"

static bool is_free(const Field *field, int column, int row) {
    return cell_set_of(column, row) & ~field_filled(field);
}

// The pivot never enters the top row.
static bool pair_fits(const Pair *pair, const Field *field) {
    return pair->row < FIELD_ROWS - 1 && is_free(field, pair->column, pair->row) &&
           is_free(field, pair_other(pair).x, pair_other(pair).y);
}

bool pair_shift(Pair *pair, const Field *field, int right, int up) {
    const Pair moved = {pair->colours, pair->column + right, pair->row + up, pair->side};
    const bool fits = pair_fits(&moved, field);
    if (fits) {
        *pair = moved;
    }
    return fits;
}

static bool turn_to(Pair *pair, const Field *field, int side) {
    Pair turned = *pair;
    turned.side = side % SQUARE_SIDES;
    const Cell other = pair_other(&turned);
    const bool fits = pair_fits(&turned, field) ||
                      pair_shift(&turned, field, pair->column - other.x, pair->row - other.y);
    if (fits) {
        *pair = turned;
    }
    return fits;
}

bool pair_turn(Pair *pair, const Field *field, int turn) {
    const bool is_upright = pair->side == SIDE_UP || pair->side == SIDE_DOWN;
    return turn_to(pair, field, pair->side + SQUARE_SIDES + turn) ||
           (is_upright && turn_to(pair, field, pair->side + 2));
}

void pair_place(const Pair *pair, Field *field) {
    field_set(field, cell_set_of(pair->column, pair->row), pair->colours.pivot);
    field_set(field, cell_set_of(pair_other(pair).x, pair_other(pair).y), pair->colours.other);
}
