// Life to meshes: cubes that grow and shrink between generations, on a board.
#pragma once

#include "mesh/tile.h"
#include "sim/life/life.h"
#include "view/material.h"

// Cells from `low` up to and not including `end`.
typedef struct LifeArea {
    int64_t low[2], end[2];
} LifeArea;

typedef struct LifeView {
    const Life *life;
    bool is_upright; // facing the camera with y up, and no board
    bool is_caged;   // dead cells are wireframe cubes, with a cube's width between neighbours
    LifeArea board;
} LifeView;

void life_palette_init(Palette *palette);

// Where an area's cubes stand.
Box life_area_bounds(const LifeView *view, LifeArea area);

LifeArea life_tile_area(LifeTileView tile);

// A tile's cubes, and the patch of board that they shade.
TileMeshes mesh_life_tile(MeshBuilder *builder, const LifeView *view, LifeTileView tile);

// The board, or the wireframe cubes.
Mesh *mesh_life_board(MeshBuilder *builder, const LifeView *view);

// The board painted with the density of these tiles, at about `cells_per_texel`.
Mesh *mesh_life_density(MeshBuilder *builder, const LifeView *view, const LifeTileView *tiles,
                        size_t count, double cells_per_texel);
