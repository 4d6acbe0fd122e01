#include "mesh/tile_cache.h"

#include <omp.h>

#include "base/random.h"

Workbench *mesh_workers_bench(MeshWorkers *workers) {
    Workbench **bench = &workers->benches[omp_get_thread_num()];
    if (!*bench) {
        *bench = NEW(Workbench);
    }
    return *bench;
}

void mesh_workers_free(MeshWorkers *workers) {
    for (size_t i = 0; i < COUNT_OF(workers->benches); i++) {
        if (workers->benches[i]) {
            builder_free(&workers->benches[i]->builder);
            free(workers->benches[i]);
        }
    }
}

uint64_t stamp_with(uint64_t stamp, uint64_t value) {
    return random_branch((Random){stamp}, value).counter;
}

static void forget_meshes(CachedTile *tile) {
    for (int i = 0; i < TILE_MESHES; i++) {
        mesh_release(tile->meshes.meshes[i]);
    }
    tile->meshes = (TileMeshes){};
    tile->is_built = false;
}

void tile_cache_free(TileCache *cache) {
    for (ptrdiff_t i = 0; i < hmlen(cache->tiles); i++) {
        forget_meshes(&cache->tiles[i]);
    }
    hmfree(cache->tiles);
}

void tile_cache_want(TileCache *cache, Tile tile, uint64_t stamp) {
    if (hmgeti(cache->tiles, tile) < 0) {
        hmputs(cache->tiles, ((CachedTile){.key = tile}));
    }
    CachedTile *cached = hmgetp(cache->tiles, tile);
    if (cached->stamp != stamp) {
        forget_meshes(cached);
    }
    cached->stamp = stamp;
    cached->is_wanted = true;
}

static void build_missing(TileCache *cache, const TileJob *job) {
    CachedTile **missing = nullptr;
    for (ptrdiff_t i = 0; i < hmlen(cache->tiles); i++) {
        if (!cache->tiles[i].is_built) {
            arrput(missing, &cache->tiles[i]);
        }
    }
    const size_t count = arrlenu(missing);
#pragma omp parallel for schedule(dynamic) if (count > 4)
    for (size_t i = 0; i < count; i++) {
        if (progress_report(job->progress, i, count) && job->workers->quads_left >= 0) {
            missing[i]->meshes = job->build(job->context, mesh_workers_bench(job->workers),
                                            missing[i]->key, missing[i]->stamp);
            missing[i]->is_built = true;
            for (int k = 0; k < TILE_MESHES; k++) {
                const Mesh *mesh = missing[i]->meshes.meshes[k];
                job->workers->quads_left -= mesh ? mesh_quad_count(mesh) : 0;
            }
        }
    }
    cache->builds += (int64_t)count;
    arrfree(missing);
}

void tile_cache_stage(TileCache *cache, const TileJob *job, Stage *stage, int palette) {
    for (ptrdiff_t i = hmlen(cache->tiles) - 1; i >= 0; i--) {
        if (!cache->tiles[i].is_wanted) {
            forget_meshes(&cache->tiles[i]);
            const Tile key = cache->tiles[i].key;
            (void)hmdel(cache->tiles, key);
        }
    }
    build_missing(cache, job);
    for (ptrdiff_t i = 0; i < hmlen(cache->tiles); i++) {
        cache->tiles[i].is_wanted = false;
        for (int k = 0; stage && k < TILE_MESHES; k++) {
            stage_add(stage, cache->tiles[i].meshes.meshes[k], palette);
        }
    }
}

typedef struct Selection {
    const TileLayer *layer;
    const Viewpoint *viewpoint;
    TileVisitor *visit;
    void *context;
} Selection;

static void select_within(const Selection *selection, Tile tile) {
    const TileLayer *layer = selection->layer;
    const Cell first = tile_origin(tile);
    if (!cell_within(first, layer->size)) {
        return;
    }
    const Point low =
        point_add(layer->bounds.low, (Point){first.x * layer->cell.x, first.y * layer->cell.y,
                                             first.z * layer->cell.z});
    const Box box = {low,
                     box_nearest(layer->bounds, point_along(low, layer->cell, tile_side(tile)))};
    const Point eye = camera_eye(&selection->viewpoint->camera);
    if (layer->range > 0 && point_length(point_sub(box_nearest(box, eye), eye)) > layer->range) {
        return;
    }
    const double pixels = viewpoint_cell_pixels(selection->viewpoint, box);
    if (tile.level == 0 || pixels * (1 << tile.level) <= layer->coarse_size) {
        selection->visit(selection->context, tile, pixels);
        return;
    }
    const Cell corner = {2 * tile.place.x, 2 * tile.place.y, 2 * tile.place.z};
    for (int32_t z = corner.z; z < corner.z + 2; z++) {
        for (int32_t y = corner.y; y < corner.y + 2; y++) {
            for (int32_t x = corner.x; x < corner.x + 2; x++) {
                select_within(selection, (Tile){tile.level - 1, {x, y, z}});
            }
        }
    }
}

void tile_layer_select(const TileLayer *layer, const Viewpoint *viewpoint, TileVisitor *visit,
                       void *context) {
    Tile root = {};
    while (tile_side(root) < MAX(MAX(layer->size.x, layer->size.y), layer->size.z)) {
        root.level++;
    }
    select_within(&(Selection){layer, viewpoint, visit, context}, root);
}
