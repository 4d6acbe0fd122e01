// The water in and around a tile: how fast it runs, where it foams, and which surfaces join.
#pragma once

#include "systems/water/mesh/flow.h"

enum { BASIN_SIDE = TILE_SIDE + 2 };

// The water in one span.
typedef struct Pool {
    const Span *span;
    Cell cell;
    float floor, ceiling, surface, earlier, pressure;
    float velocity[2], foam;
    float splash; // from a fall that lands here
    float outflows[MAX_SIDES];
    bool is_wet;
    struct Pool *joined[MAX_SIDES]; // the neighbour whose surface goes on from this one's
} Pool;

// A tile and the ring of cells around it.
typedef struct Basin {
    const FlowView *view;
    MeshBuilder *builder;
    Lattice lattice;
    int sides;
    Cell origin;
    Point scale;
    double normals[MAX_SIDES][2], corners[MAX_SIDES][2]; // side s runs from corner s to the next
    Pool *pools;
    int32_t first[BASIN_SIDE * BASIN_SIDE + 1];
} Basin;

// The players' copy of a dungeon lacks some spans of the one that the water is in.
bool basin_shows(const Basin *basin, Cell cell, const Span *span);

Pool pool_in(const Basin *basin, Cell cell, const Span *span);

// Fills in the pools, for the caller to free. Returns whether there is any water.
bool basin_survey(Basin *basin);

// The pools of the column on one side, up to `*end`; none beyond the ring.
Pool *pools_beside(const Basin *basin, const Pool *pool, int side, Pool **end);
bool pool_is_open_to(const Basin *basin, const Pool *pool, int side, const Pool *other);
