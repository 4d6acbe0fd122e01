// Life as blocks: its cells or, for a tower, a layer for each generation.
#include "systems/life/state.h"

// It first measures the cells, and then puts them in a store that starts at the first.
typedef struct Mason {
    const LifeWorld *world;
    LifeArea area;
    BlockStore *store;
} Mason;

static void lay(Mason *mason, int64_t x, int64_t y, int32_t layer, int material) {
    if (!mason->store) {
        mason->area = life_areas_union(mason->area, (LifeArea){{x, y}, {x + 1, y + 1}});
        return;
    }
    const int32_t across = (int32_t)(x - mason->area.low[0]);
    const int32_t down = (int32_t)(y - mason->area.low[1]);
    store_set(mason->store,
              mason->world->view.is_upright ? (Cell){across, 0, down} : (Cell){across, down, layer},
              (Block){(uint8_t)material, 0});
}

static void lay_plane(Mason *mason, LifeArea tile, const uint64_t *plane, int64_t generation) {
    for (int y = 0; y < LIFE_TILE; y++) {
        for (uint64_t cells = plane[life_row(y)]; cells; cells &= cells - 1) {
            lay(mason, tile.low[0] + lowest_bit(cells), tile.low[1] + y,
                (int32_t)(generation - mason->world->tracks.first),
                LIFE_FIRST_LAYER + (int)(generation % LIFE_LAYER_SHADES));
        }
    }
}

static void lay_tower(Mason *mason) {
    const Life *life = mason->world->life;
    const LifeTracks *tracks = &mason->world->tracks;
    for (ptrdiff_t i = 0; i < hmlen(tracks->tiles); i++) {
        const struct TrackKey key = tracks->tiles[i].key;
        for (int64_t generation = tracks->first; generation < tracks->last; generation++) {
            lay_plane(mason, life_tile_at(life, key.x, key.y).area,
                      tracks_plane(tracks, key.x, key.y, generation), generation);
        }
    }
    for (size_t i = 0; i < life_tile_count(life); i++) {
        lay_plane(mason, life_tile(life, i).area, life_tile(life, i).now, tracks->last);
    }
}

static bool lay_run(void *context, int64_t x, int64_t y, int64_t length, int state) {
    Mason *mason = context;
    const int material =
        state == 1 ? LIFE_FIRST_AGE : life_dying_material(life_rule(mason->world->life), state);
    for (int64_t i = 0; i < length; i++) {
        lay(mason, x + i, y, 0, material);
    }
    return true;
}

static void lay_all(Mason *mason) {
    if (mason->world->options->tower) {
        lay_tower(mason);
    } else {
        life_visit_runs(mason->world->life, lay_run, mason);
    }
}

BlockStore *life_world_voxelise(void *state, BlockLooks *looks, Error *error) {
    LifeWorld *world = state;
    *looks = (BlockLooks){world->palette, 1, 0};
    life_world_keep_whole_tower(world);
    Mason mason = {world, LIFE_NOWHERE, nullptr};
    lay_all(&mason);
    if (mason.area.low[0] > mason.area.end[0]) {
        mason.area = (LifeArea){{0, 0}, {1, 1}};
    }
    const int64_t width = mason.area.end[0] - mason.area.low[0];
    const int64_t depth = mason.area.end[1] - mason.area.low[1];
    if (MAX(width, depth) > STORE_MAX_SIDE) {
        error_set(error, "the pattern is past the limit of %d cells a side for voxels",
                  STORE_MAX_SIDE);
        return nullptr;
    }
    if (world->view.is_hex) {
        notice_add(&world->scene->notice, "voxels are square, so the hexagons lie askew");
    }
    const int32_t height =
        world->options->tower ? (int32_t)(world->tracks.last - world->tracks.first + 1) : 1;
    mason.store = store_create(
        LATTICE_SQUARE, world->view.is_upright ? (Cell){(int32_t)width, 1, (int32_t)depth}
                                               : (Cell){(int32_t)width, (int32_t)depth, height});
    lay_all(&mason);
    return mason.store;
}
