// The shapes of rooms, and where they can have doors.
#include <stdlib.h>

#include "sim/dungeon/adventure/layout.h"

int side_toward(Cell from, Cell to) {
    if (from.x != to.x) {
        return to.x > from.x ? SIDE_RIGHT : SIDE_LEFT;
    }
    return to.y > from.y ? SIDE_DOWN : SIDE_UP;
}

Area chamber_area(const Chamber *chamber) {
    const Cell near = chamber_cell(chamber, -chamber->half, 0);
    const Cell far = chamber_cell(chamber, chamber->half, chamber->length - 1);
    return (Area){cell_min(near, far), cell_max(near, far)};
}

bool chamber_is_curved(const Chamber *chamber) {
    return chamber->shape == ROOM_ROUND || chamber->shape == ROOM_APSED;
}

int32_t chamber_apse_depth(const Chamber *chamber) {
    return chamber->shape == ROOM_APSED ? chamber->half - 1 : 0;
}

static bool shape_holds(const Chamber *chamber, int32_t aside, int32_t along) {
    const int32_t half = chamber->half;
    const int32_t from_end = MIN(along, chamber->length - 1 - along);
    if (aside > half || from_end < 0) {
        return false;
    }
    // Distances to the middles of cells count in halves of a cell.
    const int32_t into_apse = 2 * (along - chamber->length + chamber_apse_depth(chamber)) + 1;
    const int32_t notch = half >= 4 ? 2 : 1;
    switch (chamber->shape) {
    case ROOM_ROUND:
        return 4 * (aside * aside + (along - half) * (along - half)) <=
               (2 * half + 1) * (2 * half + 1);
    case ROOM_APSED:
        return into_apse < 0 ||
               4 * aside * aside + into_apse * into_apse < (2 * half - 1) * (2 * half - 1);
    case ROOM_CROSS:
        return aside <= half - notch || from_end >= notch;
    case ROOM_ALCOVED:
        return aside < half || along % 2 == 1;
    default:
        return true;
    }
}

bool chamber_holds(const Chamber *chamber, Cell cell) {
    return shape_holds(chamber, abs(distance_toward(chamber->origin, cell, chamber->facing + 1)),
                       distance_toward(chamber->origin, cell, chamber->facing));
}

int32_t chamber_floor_cells(const Chamber *chamber) {
    int32_t count = 0;
    for (int32_t along = 0; along < chamber->length; along++) {
        for (int32_t across = -chamber->half; across <= chamber->half; across++) {
            count += shape_holds(chamber, abs(across), along);
        }
    }
    return count;
}

static bool is_end_wall(const Chamber *chamber, int side) {
    return side % 2 == chamber->facing % 2;
}

int32_t chamber_wall_reach(const Chamber *chamber, int side) {
    if (chamber->shape == ROOM_ROUND) {
        return 0;
    }
    return is_end_wall(chamber, side) ? chamber->half : chamber->length / 2;
}

bool chamber_doorstep(const Chamber *chamber, int side, int32_t offset, Cell *cell) {
    const int32_t body = chamber->length - chamber_apse_depth(chamber);
    if (abs(offset) > chamber_wall_reach(chamber, side)) {
        return false;
    }
    if (is_end_wall(chamber, side)) {
        const bool is_far = side == chamber->facing;
        *cell = chamber_cell(chamber, offset, is_far ? chamber->length - 1 : 0);
        return chamber_holds(chamber, *cell) && !(is_far && chamber->shape == ROOM_APSED) &&
               (abs(offset) < chamber->half);
    }
    const int32_t along = (body - 1) / 2 + offset;
    const int32_t inset = body >= 4;
    *cell = cell_toward(chamber_cell(chamber, 0, along), side, chamber->half);
    return along >= inset && along < body - inset && chamber_holds(chamber, *cell);
}
