// All that a theme's props stand for in a dungeon: its furniture, its torches, columns and
// parapets, and the features of its cells. Meshes, voxels and lights are all made from these.
#pragma once

#include "sim/dungeon/dungeon.h"
#include "view/mesh.h"

typedef struct Thing {
    const PropKind *kind;
    Cell cell;
    Point origin;      // its height is over the storey's ordinary floor
    Point right, back; // the prop's x and y on the map, which may be stretched
    double stretch;    // of its height
    int key;           // whose colour it has; else 0
    bool is_open;
    int edge; // the side of its cell that a door is on
} Thing;

static inline Point thing_point(const Thing *thing, Point own) {
    Point point = point_along(point_along(thing->origin, thing->right, own.x), thing->back, own.y);
    point.z += own.z * thing->stretch;
    return point;
}

// Appends to an stb_ds array those whose cells are from `low` to `high`, on one storey.
void dungeon_list_things(const Dungeon *dungeon, Cell low, Cell high, Thing **things);

// The lights that can reach cells from `low` to `high`, as an stb_ds array.
Light *dungeon_lights(const Dungeon *dungeon, Cell low, Cell high);
