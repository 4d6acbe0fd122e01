// Lines of sight on a square lattice whose walls stand on cell edges.
#pragma once

#include <math.h>

#include "grid/lattice.h"

typedef bool EdgeTest(const void *context, Cell cell, int side);

// Whether the straight line between two points of storey `level` crosses no blocked edge. Through
// a corner it goes round by one of the cells beside it, so it never slips between diagonal walls.
static inline bool sight_is_clear(const float from[2], const float to[2], int32_t level,
                                  EdgeTest *is_blocked, const void *context) {
    Cell cell = {(int32_t)floorf(from[0]), (int32_t)floorf(from[1]), level};
    const Cell goal = {(int32_t)floorf(to[0]), (int32_t)floorf(to[1]), level};
    const int x_side = to[0] > from[0] ? SIDE_RIGHT : SIDE_LEFT;
    const int y_side = to[1] > from[1] ? SIDE_DOWN : SIDE_UP;
    const float run = fabsf(to[0] - from[0]);
    const float rise = fabsf(to[1] - from[1]);
    // How far along the line the next edge of each kind lies, times run × rise.
    float x_due = fabsf((float)(cell.x + (x_side == SIDE_RIGHT)) - from[0]) * rise;
    float y_due = fabsf((float)(cell.y + (y_side == SIDE_DOWN)) - from[1]) * run;
    while (cell.x != goal.x || cell.y != goal.y) {
        const bool along_x = cell.y == goal.y || (cell.x != goal.x && x_due < y_due);
        const int side = along_x ? x_side : y_side;
        if (is_blocked(context, cell, side)) {
            return false;
        }
        cell = lattice_neighbour(LATTICE_SQUARE, cell, side);
        x_due += along_x ? rise : 0;
        y_due += along_x ? 0 : run;
    }
    return true;
}
