// Seeded landscapes of block columns.
#pragma once

#include "base/param.h"
#include "base/progress.h"
#include "sim/terrain/materials.h"

typedef enum TerrainKind {
    TERRAIN_EMPTY,
    TERRAIN_HILLS,
    TERRAIN_ISLAND,
    TERRAIN_CANYON,
    TERRAIN_CAVES,
    TERRAIN_VALLEY,
    TERRAIN_RIVER
} TerrainKind;

enum { TERRAIN_MAX_BLOCKS = 1 << 29 };

typedef struct TerrainSettings {
    int32_t size[3];
    int32_t kind;
    double roughness, trees;
} TerrainSettings;

// Black is one block high, and white `height`.
typedef struct Heightmap {
    int32_t height, sea_level; // the parameters
    int32_t width, depth;
    uint16_t *samples;
} Heightmap;

extern const ParamTable TERRAIN_PARAMS, HEIGHTMAP_PARAMS;

// A heightmap, if not null, gives the shape and the size.
BlockStore *terrain_generate(const TerrainSettings *settings, const Heightmap *heightmap,
                             Lattice lattice, uint64_t seed, Progress *progress, Error *error);
