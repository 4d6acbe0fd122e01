// Flowing water to meshes: a surface that joins across cells and runs out to the shore, sheets
// where it falls, and faces where the world is cut or glass holds it.
#pragma once

#include "mesh/blocks.h"
#include "scene/ground.h"
#include "sim/water/water.h"

// The values at the red end of each overlay.
constexpr double OVERLAY_MOST_SPEED = 4.0;
static inline double overlay_most_depth(bool has_rooms) {
    return has_rooms ? 2 : 8;
}

typedef struct FlowView {
    const Flow *flow;
    SpanMap *spans;
    const Ground *ground;
    BlockView blocks; // its store is null on any other ground
    double cut;
    double top; // of all that may be drawn, which sets the vertices' range
    WaterOverlay overlay;
} FlowView;

// Plain water is material 0; an overlay uses them all.
void flow_palette_init(Palette *palette, bool is_overlay, bool is_shallow);

Mesh *mesh_flow_tile(MeshBuilder *builder, const FlowView *view, Tile tile);
