// Keeps each tile's meshes until the tile changes, so the cost of a frame follows the change. Tiles
// far away are replaced by fewer, coarser ones.
#pragma once

#include "base/progress.h"
#include "base/threads.h"
#include "mesh/tile.h"
#include "view/frame.h"

// Each worker's scratch space, made when it first meshes.
typedef struct MeshWorkers {
    Workbench *benches[THREADS_MAX];
    _Atomic int64_t quads_left; // no more tiles are built once this is negative
} MeshWorkers;

Workbench *mesh_workers_bench(MeshWorkers *workers);
void mesh_workers_free(MeshWorkers *workers);

typedef struct CachedTile {
    Tile key;
    uint64_t stamp; // of all that its meshes depend on
    TileMeshes meshes;
    bool is_built, is_wanted;
} CachedTile;

typedef struct TileCache {
    CachedTile *tiles; // stb_ds map
    int64_t builds;    // so far
} TileCache;

void tile_cache_free(TileCache *cache);

// Asks for a tile in the next `tile_cache_stage`.
void tile_cache_want(TileCache *cache, Tile tile, uint64_t stamp);

// Called on several threads at once.
typedef TileMeshes TileBuilder(const void *context, Workbench *bench, Tile tile, uint64_t stamp);

typedef struct TileJob {
    TileBuilder *build;
    const void *context;
    MeshWorkers *workers;
    Progress *progress;
} TileJob;

// Builds the wanted tiles that are new or changed, adds them all to the stage if there is one, and
// drops the rest.
void tile_cache_stage(TileCache *cache, const TileJob *job, Stage *stage, int palette);

// A ground that tiles cover.
typedef struct TileLayer {
    Box bounds;
    Point cell;         // the size of one
    Cell size;          // in cells
    double coarse_size; // how many pixels a coarsened cell may take; 0 never coarsens
    double range;       // if not 0, tiles farther than this from the eye are left out
} TileLayer;

// Calls back with the tiles that cover the layer at the right detail, and how large each one's
// cells appear.
typedef void TileVisitor(void *context, Tile tile, double cell_pixels);
void tile_layer_select(const TileLayer *layer, const Viewpoint *viewpoint, TileVisitor *visit,
                       void *context);

// Folds one more number into a stamp.
uint64_t stamp_with(uint64_t stamp, uint64_t value);
