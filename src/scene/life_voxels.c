// Life as blocks: its cells or, for a tower, a layer for each generation.
#include "scene/life_system.h"

// Cells in the plane, for one layer.
typedef struct Layer {
    LifeArea tile;
    const uint64_t *plane;
    int32_t z;
    uint8_t material;
} Layer;

static Layer *list_layers(const LifeWorld *world) {
    const LifeTracks *tracks = &world->tracks;
    const int64_t first = world->scene->settings.life_display.tower ? tracks->first : tracks->last;
    Layer *layers = NULL;
    for (ptrdiff_t i = 0; i < hmlen(tracks->tiles); i++) {
        const struct TrackKey key = tracks->tiles[i].key;
        for (int64_t generation = first; generation < tracks->last; generation++) {
            arrput(layers, ((Layer){life_tile_at(world->life, key.x, key.y).area,
                                    tracks_plane(tracks, key.x, key.y, generation),
                                    (int32_t)(generation - first),
                                    (uint8_t)(LIFE_FIRST_LAYER + generation % LIFE_LAYER_SHADES)}));
        }
    }
    for (size_t i = 0; i < life_tile_count(world->life); i++) {
        const LifeTileView tile = life_tile(world->life, i);
        arrput(layers, ((Layer){tile.area, tile.now, (int32_t)(tracks->last - first),
                                (uint8_t)(first < tracks->last
                                              ? LIFE_FIRST_LAYER + tracks->last % LIFE_LAYER_SHADES
                                              : LIFE_FIRST_AGE)}));
    }
    return layers;
}

// Grows the area to hold the layer's cells; or, given a store that starts there, puts them in it.
static void visit(const Layer *layer, LifeArea *area, BlockStore *store) {
    for (int y = 0; y < LIFE_TILE; y++) {
        for (uint64_t cells = layer->plane[life_row(y)]; cells; cells &= cells - 1) {
            const int64_t at[2] = {layer->tile.low[0] + lowest_bit(cells), layer->tile.low[1] + y};
            if (store) {
                store_set(store,
                          (Cell){(int32_t)(at[0] - area->low[0]), (int32_t)(at[1] - area->low[1]),
                                 layer->z},
                          (Block){layer->material, 0});
            } else {
                *area = life_areas_union(*area, (LifeArea){{at[0], at[1]}, {at[0] + 1, at[1] + 1}});
            }
        }
    }
}

BlockStore *life_world_voxelise(void *state, BlockLooks *looks, Error *error) {
    const LifeWorld *world = state;
    *looks = (BlockLooks){world->palette, 1, 0};
    Layer *layers = list_layers(world);
    LifeArea area = LIFE_NOWHERE;
    int32_t height = 1;
    for (ptrdiff_t i = 0; i < arrlen(layers); i++) {
        visit(&layers[i], &area, NULL);
        height = MAX(height, layers[i].z + 1);
    }
    area = area.low[0] < area.end[0] ? area : (LifeArea){{0, 0}, {1, 1}};
    const int64_t size[2] = {area.end[0] - area.low[0], area.end[1] - area.low[1]};
    const bool fits =
        MAX(size[0], size[1]) <= STORE_MAX_SIDE ||
        FAIL(error, "the pattern is past the limit of %d cells a side for voxels", STORE_MAX_SIDE);
    BlockStore *store =
        fits ? store_create(LATTICE_SQUARE, (Cell){(int32_t)size[0], (int32_t)size[1], height})
             : NULL;
    for (ptrdiff_t i = 0; store && i < arrlen(layers); i++) {
        visit(&layers[i], &area, store);
    }
    arrfree(layers);
    return store;
}
