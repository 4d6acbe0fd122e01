// The state of the dungeon ground, shared by its two files: the ground itself, and its drawing.
#pragma once

#include "grid/route.h"
#include "mesh/dungeon.h"
#include "scene/system.h"
#include "sim/dungeon/census.h"

typedef struct StoreyMeshes {
    TileCache tiles, slab;
    uint8_t *heat; // by cell, once the heat map has been asked for
} StoreyMeshes;

typedef struct DungeonGround {
    Scene *scene;
    Dungeon *dungeon;
    Palette palette;
    StoreyMeshes storeys[DUNGEON_MAX_LEVELS];
    int64_t wall_count;
    bool is_counted; // doors do not change these figures, so they are found once
    DungeonCensus census;
    double main_route;
} DungeonGround;

// How each storey is drawn, but for what depends on the camera.
DungeonView dungeon_ground_view(const DungeonGround *ground, int32_t level);

void dungeon_ground_outline(void *state, Box **boxes);
void dungeon_ground_draw(void *state, const Drawing *drawing);

// The cell under a point of the picture, on whichever storey is shown there.
Cell dungeon_ground_pick(const DungeonGround *ground, Point point);
