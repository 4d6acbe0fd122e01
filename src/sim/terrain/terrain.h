// Seeded landscapes of block columns.
#pragma once

#include "base/param.h"
#include "base/progress.h"
#include "sim/terrain/materials.h"

typedef enum TerrainKind { TERRAIN_EMPTY, TERRAIN_VALLEY, TERRAIN_HILLS } TerrainKind;

enum { TERRAIN_MAX_BLOCKS = 1 << 29 };

typedef struct TerrainSettings {
    int32_t size[3];
    int32_t kind;
    double roughness, trees;
} TerrainSettings;

extern const ParamTable TERRAIN_PARAMS;

BlockStore *terrain_generate(const TerrainSettings *settings, Lattice lattice, uint64_t seed,
                             Progress *progress, Error *error);
