// The worlds of blocks, their files and their parameters.
#include <string.h>

#include "systems/blocks/state.h"

enum { HEXAGONS, CUBES };
const World BLOCKS_WORLDS[] = {
    [HEXAGONS] = {"hex", .has_ground = true, .is_of_blocks = true},
    [CUBES] = {"cube", .has_ground = true, .is_of_blocks = true, .has_voxels = true},
    {},
};

const Format BLOCKS_FORMATS[] = {
    {"vox", "vox", "a voxel model", "cube"},
    {"png", "png", "a heightmap", "hex", .other_world = "cube"},
    {},
};

Lattice blocks_lattice(const Settings *settings) {
    return settings_world(settings) == &BLOCKS_WORLDS[HEXAGONS] ? LATTICE_HEX : LATTICE_SQUARE;
}

static bool is_generated(const Settings *settings) {
    return settings_have(settings, &BLOCKS_SYSTEM) && settings_are_generated(settings);
}

static bool is_a_heightmap(const Settings *settings) {
    return !settings_are_generated(settings) && strcmp(settings->format, "png") == 0;
}

bool blocks_are_a_model(const Settings *settings) {
    return !settings_are_generated(settings) && strcmp(settings->format, "vox") == 0;
}

static const Param MODEL[] = {
    {"ground.model", PARAM_INT, 0, "1",
     "Which model or frame to open, of a .vox file that holds several", 1, 1000000,
     .usual_max = 30},
};
static const ParamTable MODEL_PARAMS = PARAM_TABLE(MODEL);

const SettingsGroup BLOCKS_GROUPS[] = {
    {&TERRAIN_PARAMS, offsetof(BlocksOptions, terrain), is_generated, "Ground"},
    {&HEIGHTMAP_PARAMS, offsetof(BlocksOptions, heightmap), is_a_heightmap, "Ground",
     .starts_open = is_a_heightmap},
    {&MODEL_PARAMS, offsetof(BlocksOptions, model), blocks_are_a_model, "Model file",
     .is_about_the_file = true},
    {},
};

static bool has_no_terrain(const Scene *scene) {
    return blocks_options(&scene->settings)->terrain.kind == TERRAIN_EMPTY;
}

const IdleKeys BLOCKS_IDLE_KEYS[] = {
    {"ground.roughness ground.trees", has_no_terrain, "on an empty terrain"},
    {},
};
