// Dungeons to meshes. A tile's z is its storey.
#pragma once

#include "mesh/blocks.h"
#include "scene/ground.h"
#include "sim/dungeon/plan.h"
#include "sim/dungeon/things.h"

#include "view/box.h"
#include "view/material.h"

// The one door that is on its way open. `side` is SIDE_UP or SIDE_LEFT.
typedef struct DoorSwing {
    Cell cell;
    int side;
    double share_left;
} DoorSwing;

enum { HEAT_STEPS = 56 };

// How one storey is to be drawn.
typedef struct DungeonView {
    const Dungeon *dungeon;
    int32_t level;
    double lift;      // how far above its place
    double cut;       // if not 0, the height over the storey's floor where all is cut off
    bool is_covered;  // walls reach up to a ceiling
    bool is_lowest;   // of those shown, so it stands on the plinth
    bool is_plain;    // from afar: no mouldings, and coarse light
    bool lacks_props; // so doors and columns are drawn simply, with the stone
    bool is_model;    // in named parts, with no buried faces and no light map
    bool is_plan;     // from straight above: no lintels to hide the doors
    bool is_on_foot;  // from where only a keen eye sees a secret door or a trap
    bool all_pillars; // also where no wall touches the corner
    bool has_grid, has_numbers, has_signs;
    bool pools_flow;     // so that their water is drawn with the rest
    LinkMask low_sides;  // walls on these sides of floor are lowered
    const uint8_t *heat; // for each cell, 0 or a colour from 1 to HEAT_STEPS; may be null
    DoorSwing swing;
} DungeonView;

static inline double view_floor_height(const DungeonView *view) {
    return (double)dungeon_level_height(view->dungeon, view->level) / HEIGHT_UNIT + view->lift;
}

void dungeon_palette_init(Palette *palette, const Theme *theme);

// Furniture is meshed in plots, which are smaller than tiles, so that each has the detail that its
// distance calls for. `cell_pixels` is how large its cells appear.
enum { PLOT_SIDE = 8 };
TileMeshes mesh_furniture(Workbench *bench, const DungeonView *view, Cell plot, double cell_pixels);

// Level 0 is modelled: stone, water and marks. Higher levels are painted flat.
TileMeshes mesh_dungeon_tile(Workbench *bench, const DungeonView *view, Tile tile);

// The sides and the underside of the slab that a storey stands on.
Mesh *mesh_dungeon_slab(MeshBuilder *builder, const DungeonView *view);

// With the water that flows on its ground. Null past the limit of a block world's size.
BlockStore *dungeon_voxels(const DungeonView *view, const Ground *ground, BlockLooks *looks,
                           Error *error);

// All that a storey's meshes take up.
Box dungeon_storey_bounds(const DungeonView *view);

// Appends to an stb_ds array boxes that hold what is worth framing of it.
void dungeon_storey_outline(const DungeonView *view, Box **boxes);

// Adds the light at one point of a storey, from those in an stb_ds array.
void dungeon_light_at(const Dungeon *dungeon, const Light *lights, const float point[2],
                      int32_t level, float sum[3]);
