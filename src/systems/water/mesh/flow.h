// Flowing water to meshes: a surface that joins across cells and runs out to the shore, sheets
// where it falls, and faces where the world is cut or glass holds it.
#pragma once

#include "mesh/blocks.h"
#include "sim/dungeon/dungeon.h"
#include "sim/water/water.h"

// The values at the red end of each overlay.
#define OVERLAY_MOST_SPEED 4.0
static inline double overlay_most_depth(bool is_dungeon) {
    return is_dungeon ? 2 : 8;
}

typedef struct FlowView {
    const Flow *flow;
    SpanMap *spans;
    BlockView blocks;                 // its store is NULL in a dungeon
    const Dungeon *dungeon;           // and this is NULL in a block world
    double lifts[DUNGEON_MAX_LEVELS]; // of each storey; NAN hides it
    double cut;
    double top; // of all that may be drawn, which sets the vertices' range
    WaterOverlay overlay;
} FlowView;

// Plain water is material 0; an overlay uses them all.
void flow_palette_init(Palette *palette, bool is_overlay, bool is_shallow);

Mesh *mesh_flow_tile(MeshBuilder *builder, const FlowView *view, Tile tile);
