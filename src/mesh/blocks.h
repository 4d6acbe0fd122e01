// Block worlds to meshes, a tile at a time. Above level 0, each block of a tile stands for the
// topmost of those that it covers, and hexagons are too small to tell from squares.
#pragma once

#include "grid/block_store.h"
#include "mesh/tile.h"
#include "sim/water/logic_host.h"
#include "view/material.h"

// How a block world's materials look. Those from `first_glass` to `last_glass` let light through.
typedef struct BlockLooks {
    Palette palette;
    uint8_t first_glass, last_glass;
    int first_own;  // materials from here up are no built-in blocks, whatever their numbers
    bool is_smooth; // no material in use has grain or cover
} BlockLooks;

void block_looks_init(BlockLooks *looks);

// Water that is meshed by pressure has that as its material; `most` is at the scale's red end.
void block_water_palette_init(Palette *palette, bool by_pressure, double most);

typedef struct BlockView {
    const BlockStore *store;
    const BlockLooks *looks;
    int32_t cut;              // blocks from this height up are left out
    const uint16_t *surfaces; // from `block_surfaces`; may be null
} BlockView;

// For each height from 0 to the store's, how many of a sample of its columns end there. The caller
// frees it.
uint16_t *block_surfaces(const BlockStore *store);

TileMeshes mesh_solid_blocks(Workbench *bench, const BlockView *view, Tile tile);

// With a host, the water that moved in the last tick slides into place.
Mesh *mesh_water_blocks(Workbench *bench, const BlockView *view, Tile tile, const LogicHost *host,
                        bool by_pressure);

// The latest revision of the chunks that a tile's mesh depends on.
uint64_t block_tile_revision(const BlockStore *store, Tile tile, bool solids_only);
