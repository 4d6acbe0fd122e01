// An outer-totalistic rule, and the board that it runs on.
#pragma once

#include "base/error.h"

enum { LIFE_MAX_BOARD = 2000000000, LIFE_MAX_STATES = 256, LIFE_RULE_TEXT_SIZE = 64 };

// Hexagons are the square grid less its north-east and south-west neighbours.
typedef enum LifeGrid { GRID_EIGHT, GRID_SIX, GRID_FOUR } LifeGrid;

typedef struct LifeRule {
    uint16_t birth, survival; // a bit for each count of live neighbours
    int32_t board[2];         // width and height; 0 is endless
    bool is_torus;
    LifeGrid grid;
    int32_t dying_states; // under a Generations rule, those after state 1
} LifeRule;

// Reads B3/S23, b3s23, 23/3, B3/23, 23/B3, B2/, B234, Life, 345/2/4 and B2/S345/C4; then H or V for
// the grid, and :P40,30 or :T40,30 for the board. Anything else is refused with the rule as written
// and the name of what it needs.
bool life_rule_parse(LifeRule *rule, const char *text, Error *error);

// As Golly spells it.
void life_rule_format(const LifeRule *rule, char text[LIFE_RULE_TEXT_SIZE]);

// The first cell of a bounded side, or of a pattern with no place of its own.
static inline int64_t life_centred_start(int64_t length) {
    return -(length / 2);
}
