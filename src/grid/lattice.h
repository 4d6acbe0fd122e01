// Square and hexagonal lattices. x counts columns, y rows from the top, and z is up. Neighbouring
// centres are 1 apart; on hexagons the odd rows are shifted half a cell toward +x.
#pragma once

#include "base/common.h"
#include "base/diorama_plugin.h"

typedef enum Lattice { LATTICE_SQUARE, LATTICE_HEX } Lattice;

// Sides go clockwise as seen from above. A square's start at the top, in the order of a link
// mask's bits; a hexagon's start at +x.
enum { SIDE_UP, SIDE_RIGHT, SIDE_DOWN, SIDE_LEFT, SQUARE_SIDES };
enum { HEX_SIDES = 6, MAX_SIDES = HEX_SIDES };

constexpr double HEX_ROW_PITCH = 0.8660254037844386;

typedef DioramaCell Cell;

static inline int lattice_sides(Lattice lattice) {
    return lattice == LATTICE_HEX ? HEX_SIDES : SQUARE_SIDES;
}

static inline int lattice_opposite(Lattice lattice, int side) {
    const int half = lattice_sides(lattice) / 2;
    return side < half ? side + half : side - half;
}

static inline Cell lattice_neighbour(Lattice lattice, Cell cell, int side) {
    static const int32_t SQUARE[SQUARE_SIDES][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    static const int32_t HEX[2][HEX_SIDES][2] = {
        {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}},
        {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}},
    };
    const int32_t *step = lattice == LATTICE_HEX ? HEX[cell.y & 1][side] : SQUARE[side];
    return (Cell){cell.x + step[0], cell.y + step[1], cell.z};
}

static inline double lattice_row_pitch(Lattice lattice) {
    return lattice == LATTICE_HEX ? HEX_ROW_PITCH : 1.0;
}

static inline double lattice_centre_x(Lattice lattice, Cell cell) {
    return cell.x + (lattice == LATTICE_HEX && (cell.y & 1) ? 1.0 : 0.5);
}

static inline double lattice_centre_y(Lattice lattice, Cell cell) {
    return (cell.y + 0.5) * lattice_row_pitch(lattice);
}

static inline Cell cell_raised(Cell cell, int32_t by) {
    return (Cell){cell.x, cell.y, cell.z + by};
}

// Whether `cell` lies in the box from the origin up to, and not including, `size`.
static inline bool cell_within(Cell cell, Cell size) {
    return (uint32_t)cell.x < (uint32_t)size.x && (uint32_t)cell.y < (uint32_t)size.y &&
           (uint32_t)cell.z < (uint32_t)size.z;
}

static inline bool cell_equal(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline Cell cell_min(Cell a, Cell b) {
    return (Cell){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};
}

static inline Cell cell_max(Cell a, Cell b) {
    return (Cell){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};
}
