// A box of blocks as it is drawn, for any system that has one or that draws in one.
#pragma once

#include "mesh/blocks.h"
#include "mesh/tile_cache.h"

typedef struct BlockWorld {
    BlockStore *store;
    BlockLooks looks;
    int material_limit; // materials from here up are a model's own
    bool is_from_file;
    bool is_large;      // far blocks are worth coarsening
    uint16_t *surfaces; // of such blocks, when they were first drawn
    TileCache solids;
} BlockWorld;

void block_world_free(BlockWorld *world);
// Both corners are included.
Box block_world_box(const BlockWorld *world, Cell low, Cell high);

BlockView block_world_view(const BlockWorld *world, const Viewpoint *viewpoint);
TileLayer block_world_layer(const BlockWorld *world, const Viewpoint *viewpoint);
// Changes when the height slice moves through a tile.
uint64_t block_view_stamp(const BlockView *view, Tile tile);
void block_world_draw(BlockWorld *world, const Viewpoint *viewpoint, MeshWorkers *workers,
                      Progress *progress, Stage *stage);

// The height from which the look leaves blocks out, and a copy without them that the caller frees.
int32_t block_world_cut(const BlockWorld *world, const Look *look);
BlockStore *block_world_sliced_copy(const BlockWorld *world, const Look *look);
