// Life as a world of its own, shared by the file that runs it and the one that draws it.
#pragma once

#include "scene/system.h"
#include "sim/life/tracks.h"
#include "systems/life/mesh/cubes.h"

typedef struct LifeWorld {
    Scene *scene;
    Life *life;
    LifeTracks tracks;
    uint64_t edits;
    LifeCensus census;
    uint64_t census_stamp;
    Plot plot;

    Palette palette;
    LifeView view;
    LifeArea reached; // the board on an endless side grows to hold all that has been drawn
    bool has_been_drawn;
    TileCache cubes, layers, board;
    LifeTileView *far;
    double cells_per_pixel;
} LifeWorld;

// Changes whenever the cells do.
static inline uint64_t life_world_stamp(const LifeWorld *world) {
    return stamp_with(stamp_with(1, world->edits), (uint64_t)life_generation(world->life));
}

const LifeCensus *life_world_census(LifeWorld *world);
// Before an export: drops the generations that lack a tile, and says if the tower is short.
void life_world_keep_whole_tower(LifeWorld *world);
BlockStore *life_world_voxelise(void *state, BlockLooks *looks, Error *error);
void life_world_outline(void *state, Box **boxes);
void life_world_draw(void *state, const Drawing *drawing);
