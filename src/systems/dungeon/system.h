// The state of the dungeon ground, shared by its two files: the ground itself, and its drawing.
#pragma once

#include "grid/route.h"
#include "scene/system.h"
#include "sim/dungeon/census.h"
#include "sim/dungeon/players.h"
#include "systems/dungeon/mesh/storey.h"

typedef struct StoreyMeshes {
    TileCache tiles, slab;
    uint8_t *heat; // by cell, once the heat map has been asked for
} StoreyMeshes;

typedef struct DungeonGround {
    Scene *scene;
    Dungeon *dungeon;
    PlayersCopy players; // made when it is first shown
    SpanMap *players_spans;
    Secrecy secrecy; // that it was made with
    uint64_t copies_made;
    Palette palette;
    StoreyMeshes storeys[DUNGEON_MAX_LEVELS];
    int64_t wall_count;
    bool is_counted; // doors do not change these figures, so they are found once
    DungeonCensus census;
    double main_route;
} DungeonGround;

// Drops the players' copy, and all that was worked out from what is shown.
void dungeon_ground_forget_shown(DungeonGround *ground);
// Has the players' copy follow a door that was opened or shut.
void dungeon_ground_show_door(DungeonGround *ground, Doorway door);

// How far over a storey's floor a slice at this height cuts; 0 if it passes over the walls, and
// negative if under the floor.
double dungeon_ground_cut(const DungeonGround *ground, int32_t level, double slice);

// How each storey is drawn, but for what depends on the camera.
DungeonView dungeon_ground_view(const DungeonGround *ground, int32_t level);

void dungeon_ground_outline(void *state, Box **boxes);
void dungeon_ground_draw(void *state, const Drawing *drawing);

// The cell under a point of the picture, on whichever storey is shown there.
Cell dungeon_ground_pick(const DungeonGround *ground, Point point);
