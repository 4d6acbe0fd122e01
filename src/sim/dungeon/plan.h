// Where a dungeon's corners stand, for whatever draws it or describes it to another program.
#pragma once

#include "sim/dungeon/dungeon.h"

static inline bool cell_is_bent(DungeonCell cell) {
    return cell.bend[0] || cell.bend[1];
}

// Where a cell's top left corner is drawn, at a height of 0.
static inline Point dungeon_corner(const Dungeon *dungeon, Cell cell) {
    const DungeonCell held = dungeon_get(dungeon, cell);
    return (Point){cell.x + (double)held.bend[0] / BEND_UNIT,
                   cell.y + (double)held.bend[1] / BEND_UNIT, 0};
}

static inline Point side_direction(int side) {
    const Cell step = cell_beside((Cell){}, side);
    return (Point){step.x, step.y, 0};
}

// Whether the wall on this side of a floor cell is bare rock, and not masonry.
static inline bool dungeon_has_rock_face(const Dungeon *dungeon, Cell cell, int side) {
    return dungeon->is_cave ||
           (dungeon->theme->walls != WALLS_BUILT &&
            dungeon_get(dungeon, cell_beside(cell, side)).ground == GROUND_ROCK);
}
