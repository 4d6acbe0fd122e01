// Grounds are meshed in tiles. One of level 0 is 32 cells a side, and each level doubles that.
#pragma once

#include "mesh/block_faces.h"

enum { TILE_BITS = 5, TILE_SIDE = 1 << TILE_BITS, TILE_MESHES = 8 };

typedef struct Tile {
    int32_t level;
    Cell place; // counted in tiles of this level
} Tile;

static inline int32_t tile_side(Tile tile) {
    return TILE_SIDE << tile.level;
}

static inline Cell tile_origin(Tile tile) {
    const int32_t side = tile_side(tile);
    return (Cell){tile.place.x * side, tile.place.y * side, tile.place.z * side};
}

// Any may be null.
typedef struct TileMeshes {
    Mesh *meshes[TILE_MESHES];
} TileMeshes;

// One thread's scratch space for meshing.
typedef struct Workbench {
    MeshBuilder builder;
    BlockBox box;
    BoxMask drawn, hiding, other;
} Workbench;
