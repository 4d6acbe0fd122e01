// The shape of each kind of terrain, a column at a time.
#pragma once

#include "base/random.h"
#include "sim/terrain/terrain.h"

// Heights count blocks from the bottom; each range includes its start and not its end.
typedef struct Column {
    int16_t height;
    int16_t water_level;            // water fills the air below this
    int16_t hollow_from, hollow_to; // a cave or the space under an overhang
    int16_t hollow_water_level;
    int16_t fold;  // how far the strata are lifted here
    uint8_t cover; // the top block
    bool may_have_tree;
} Column;

typedef struct Landform {
    const TerrainSettings *settings;
    const Heightmap *heightmap; // if not null, in place of the settings' kind and size
    Lattice lattice;
    Cell size;
    Random random;
} Landform;

Column landform_column(const Landform *landform, int32_t x, int32_t y);

// Adds the springs and drains to the finished ground.
void landform_plumb(const Landform *landform, BlockStore *store);

// The rest is for the files that shape terrain.

// A place as fractions of the world's width and depth, and in cells.
typedef struct Place {
    float u, v;
    float x, y;
} Place;

// From about -1 to 1, with features `size` apart. Each `layer` is independent.
float landform_noise(const Landform *landform, int layer, float x, float y, float size);

// A fraction of the world's height, in blocks.
int16_t landform_blocks(const Landform *landform, float fraction);

// Sets a block at a fraction of the way across, on a stone foot. A negative `z` is the ground's
// top.
void landform_put(const Landform *landform, BlockStore *store, float u, float v, int32_t z,
                  uint8_t material);

static inline float smooth(float from, float to, float value) {
    const float t = CLAMP((value - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

static inline float mix(float a, float b, float share) {
    return a + (b - a) * share;
}

// The valley and the river.
Column valley_column(const Landform *landform, Place place);
void valley_plumb(const Landform *landform, BlockStore *store);
