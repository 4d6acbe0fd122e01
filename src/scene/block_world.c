#include "scene/block_world.h"

void block_world_free(BlockWorld *world) {
    tile_cache_free(&world->solids);
    free(world->surfaces);
    store_destroy(world->store);
}

Box block_world_box(const BlockWorld *world, Cell low, Cell high) {
    const double pitch = lattice_row_pitch(world->store->lattice);
    const double shift = world->store->lattice == LATTICE_HEX ? 0.5 : 0;
    return (Box){{low.x, low.y * pitch, low.z},
                 {high.x + 1 + shift, (high.y + 1) * pitch, high.z + 1}};
}

int32_t block_world_cut(const BlockWorld *world, const Look *look) {
    const int32_t height = world->store->size.z;
    return isnan(look->slice) ? height : MIN((int32_t)ceil(look->slice), height);
}

BlockView block_world_view(const BlockWorld *world, const Viewpoint *viewpoint) {
    const int32_t cut = viewpoint->camera.projection == PROJECTION_WALK
                            ? world->store->size.z
                            : block_world_cut(world, &viewpoint->look);
    return (BlockView){world->store, &world->looks, cut, world->surfaces};
}

TileLayer block_world_layer(const BlockWorld *world, const Viewpoint *viewpoint) {
    static const double COARSE_PIXELS[] = {
        [QUALITY_DRAFT] = 4.5, [QUALITY_GOOD] = 3, [QUALITY_BEST] = 1.5};
    const Cell size = world->store->size;
    const Cell last = {size.x - 1, size.y - 1, size.z - 1};
    return (TileLayer){block_world_box(world, (Cell){}, last),
                       {1, lattice_row_pitch(world->store->lattice), 1},
                       size,
                       world->is_large ? COARSE_PIXELS[viewpoint->quality] : 0,
                       0};
}

uint64_t block_view_stamp(const BlockView *view, Tile tile) {
    const int32_t bottom = tile_origin(tile).z;
    return (uint64_t)CLAMP(view->cut - bottom, 0, tile_side(tile) + 1);
}

typedef struct Solids {
    TileCache *cache;
    BlockView view;
} Solids;

static void want(void *context, Tile tile, double) {
    const Solids *solids = context;
    tile_cache_want(solids->cache, tile,
                    stamp_with(block_view_stamp(&solids->view, tile),
                               block_tile_revision(solids->view.store, tile, true)));
}

static TileMeshes build(const void *view, Workbench *bench, Tile tile, uint64_t) {
    return mesh_solid_blocks(bench, view, tile);
}

// In a picture, none of a model's colours is so black that its shape cannot be seen.
static void lift_blacks(Palette *palette, int first) {
    for (int number = first; number < PALETTE_SIZE; number++) {
        float *colour = palette->materials[number].colour;
        for (int channel = 0; channel < 3; channel++) {
            colour[channel] = fmaxf(colour[channel], 0.012F);
        }
    }
}

void block_world_draw(BlockWorld *world, const Viewpoint *viewpoint, MeshWorkers *workers,
                      Progress *progress, Stage *stage) {
    Solids solids = {&world->solids, block_world_view(world, viewpoint)};
    const TileLayer layer = block_world_layer(world, viewpoint);
    tile_layer_select(&layer, viewpoint, want, &solids);
    Palette palette = world->looks.palette;
    if (world->is_from_file && viewpoint->purpose != PURPOSE_MODEL) {
        lift_blacks(&palette, world->material_limit);
    }
    tile_cache_stage(&world->solids, &(TileJob){build, &solids.view, workers, progress}, stage,
                     stage_add_palette(stage, &palette));
}

BlockStore *block_world_sliced_copy(const BlockWorld *world, const Look *look) {
    BlockStore *store = store_copy(world->store);
    const Cell size = store->size;
    const int32_t cut = block_world_cut(world, look);
    if (cut < size.z) {
        store_fill(store, (Cell){0, 0, cut}, (Cell){size.x - 1, size.y - 1, size.z - 1}, BLOCK_AIR);
    }
    return store;
}
