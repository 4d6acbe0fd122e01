// The settings and the state of a ground of hex columns or cubes, shared by this folder's files.
#pragma once

#include "scene/system.h"
#include "sim/terrain/terrain.h"

extern const System BLOCKS_SYSTEM;

typedef struct BlocksOptions {
    TerrainSettings terrain;
    Heightmap heightmap; // its parameters alone
    int32_t model;       // of a .vox file, from 1
} BlocksOptions;

static inline BlocksOptions *blocks_options(const Settings *settings) {
    return settings_part(settings, &BLOCKS_SYSTEM);
}

typedef struct Blocks {
    Scene *scene;
    Ground ground;
    BlockWorld world;
    BlockCensus census;
    uint64_t census_revision;
} Blocks;

// settings.c
extern const World BLOCKS_WORLDS[];
extern const Format BLOCKS_FORMATS[];
extern const SettingsGroup BLOCKS_GROUPS[];
extern const IdleKeys BLOCKS_IDLE_KEYS[];
Lattice blocks_lattice(const Settings *settings);
bool blocks_are_a_model(const Settings *settings);

// load.c. From the scene's file or its seed; for a save, empty and of the stored size. The caller
// frees the world, on failure too.
bool blocks_load(BlockWorld *world, Scene *scene, Progress *progress, Error *error);

// ground.c
extern const GroundCalls BLOCKS_CALLS;
