// A two-state rule on the eight-neighbour grid, and the board that it runs on.
#pragma once

#include "base/error.h"

enum { LIFE_MAX_BOARD = 2000000000, LIFE_RULE_TEXT_SIZE = 64 };

typedef struct LifeRule {
    uint16_t birth, survival; // a bit for each count of live neighbours
    int32_t board[2];         // width and height; 0 is endless
} LifeRule;

// Reads B3/S23, b3s23, 23/3, B2/S, B234 and Life, with :P40,30 for a bounded plane. Anything else
// is refused with the rule as written and the name of what it needs.
bool life_rule_parse(LifeRule *rule, const char *text, Error *error);
void life_rule_format(const LifeRule *rule, char text[LIFE_RULE_TEXT_SIZE]);

// The first cell of a bounded side, or of a pattern with no place of its own.
static inline int64_t life_centred_start(int64_t length) {
    return -(length / 2);
}
