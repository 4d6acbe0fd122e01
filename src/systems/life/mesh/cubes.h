// Life to meshes: cubes that grow and shrink between generations, on a board.
#pragma once

#include "mesh/tile.h"
#include "sim/life/life.h"
#include "view/material.h"

enum { LIFE_PAST = 16, LIFE_TRAIL = 8, LIFE_DYING_SHADES = 16, LIFE_LAYER_SHADES = 96 };

// The palette.
enum {
    LIFE_CAGE = 1,
    LIFE_BOARD,
    LIFE_BOARD_EDGE,
    LIFE_FIRST_AGE,
    LIFE_FIRST_TRAIL = LIFE_FIRST_AGE + LIFE_PAST,
    LIFE_FIRST_DYING = LIFE_FIRST_TRAIL + LIFE_TRAIL,
    LIFE_FIRST_LAYER = LIFE_FIRST_DYING + LIFE_DYING_SHADES,
};

void life_palette_init(Palette *palette);

// For a state from 2 up.
static inline int life_dying_material(const LifeRule *rule, int state) {
    return LIFE_FIRST_DYING + (state - 2) * LIFE_DYING_SHADES / rule->dying_states;
}

// Shades for a Life in three dimensions, from LIFE_FIRST_LAYER up.
void life_space_palette_init(Palette *palette);

// The *plan* is the board's own squares. They are the cells, except that hexagons are laid out
// askew.
typedef struct LifeView {
    const Life *life;
    bool is_hex;
    bool is_upright; // facing the camera with y up, and no board
    bool is_caged;   // dead cells are wireframe cubes, with a cube's width between neighbours
    LifeArea board;  // in the plan
    bool is_model;   // cubes keep all their faces, for an export to drop those that touch
} LifeView;

static inline bool life_has_board(const LifeView *view) {
    return !view->is_upright && !view->is_caged;
}

// The part of the plan that holds some cells.
LifeArea life_plan_of(const LifeView *view, LifeArea cells);

// Where the cubes on a part of the plan stand.
Box life_plan_bounds(const LifeView *view, LifeArea plan);

// The corner of a cell's cube, and the cell at a point.
Point life_cell_point(const LifeView *view, int64_t x, int64_t y);
void life_cell_at(const LifeView *view, Point point, int64_t cell[2]);

// A tile's live cells in the last generations, the latest first. There are at least two.
typedef struct LifePast {
    const uint64_t *planes[LIFE_PAST];
    int count;
} LifePast;

// A tile's cubes and trails, and the patch of board that they shade.
TileMeshes mesh_life_tile(MeshBuilder *builder, const LifeView *view, LifeTileView tile,
                          const LifePast *past);

// One generation of a tile, as a layer of the tower. `under` may be null.
Mesh *mesh_life_layer(MeshBuilder *builder, const LifeView *view, LifeArea tile,
                      const uint64_t *plane, const uint64_t *under, int64_t generation);

// The board, or the wireframe cubes.
Mesh *mesh_life_board(MeshBuilder *builder, const LifeView *view);

// The board painted with the density of these tiles, at about `cells_per_texel`.
Mesh *mesh_life_density(MeshBuilder *builder, const LifeView *view, const LifeTileView *tiles,
                        size_t count, double cells_per_texel);
