// The falling pair: how it moves, turns and lands.
#pragma once

#include "grid/lattice.h"
#include "sim/puyo/player.h"

typedef struct Pair {
    PairColours colours;
    int32_t column, row; // of the pivot
    int32_t side;        // that the other is on
} Pair;

// The column and the row of the other puyo, as x and y.
static inline Cell pair_other(const Pair *pair) {
    const Cell step = lattice_neighbour(LATTICE_SQUARE, (Cell){}, pair->side);
    return (Cell){pair->column + step.x, pair->row - step.y, 0};
}

// These two leave the pair as it is, and return false, if there is no room.
bool pair_shift(Pair *pair, const Field *field, int right, int up);
// `turn` is 1 for clockwise, or -1. What is in the way pushes the pair aside or up; between two
// columns it turns over instead.
bool pair_turn(Pair *pair, const Field *field, int turn);

// Adds both puyos to a field, where they are.
void pair_place(const Pair *pair, Field *field);
