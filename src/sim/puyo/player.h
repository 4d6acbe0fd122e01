// The player that builds chains by itself. It knows only the pairs that a person would see.
#pragma once

#include "sim/puyo/field.h"

enum { PAIRS_KNOWN = 3 };

typedef struct PairColours {
    uint8_t pivot, other;
} PairColours;

// Where a pair is to land: the pivot's column, and the side that the other is on (as SIDE_UP...).
typedef struct Move {
    int32_t column, side;
} Move;

// It sets a chain off once that has `goal` steps, or sooner when it runs out of room. It weighs
// at most 22 × (1 + 2 × PLAYER_BEAM) fields.
enum { PLAYER_BEAM = 22 };
Move player_choose(const Field *field, const PairColours pairs[PAIRS_KNOWN], int goal);
