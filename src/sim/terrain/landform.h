// The shape of each kind of terrain, a column at a time.
#pragma once

#include "base/random.h"
#include "sim/terrain/terrain.h"

// Heights count blocks from the bottom; each range includes its start and not its end.
typedef struct Column {
    int16_t height;
    int16_t water_level;            // water fills the air below this
    int16_t hollow_from, hollow_to; // a cave or the space under an overhang
    int16_t fold;                   // how far the strata are lifted here
    uint8_t cover;                  // the top block
    bool may_have_tree;
} Column;

typedef struct Landform {
    const TerrainSettings *settings;
    Lattice lattice;
    Random random;
} Landform;

Column landform_column(const Landform *landform, int32_t x, int32_t y);

// Adds the springs and drains to the finished ground.
void landform_plumb(const Landform *landform, BlockStore *store);
