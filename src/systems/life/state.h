// The settings and the state of Life in two dimensions, shared by the files of this folder.
#pragma once

#include "scene/system.h"
#include "sim/life/start.h"
#include "sim/life/tracks.h"
#include "systems/life/mesh/cubes.h"

extern const System LIFE_SYSTEM, SPACE_SYSTEM;

// Life in three dimensions takes its rule from here too.
typedef struct LifeOptions {
    LifeSettings start;
    int32_t tower;
    bool is_upright, follows;
} LifeOptions;

static inline LifeOptions *life_options(const Settings *settings) {
    return settings_part(settings, &LIFE_SYSTEM);
}

// The payload of its tools.
typedef struct LifeToolOptions {
    int32_t pattern; // a soup, and then the classics
    int32_t turns;
} LifeToolOptions;

typedef struct LifeWorld {
    Scene *scene;
    const LifeOptions *options;
    Life *life;
    LifeTracks tracks;
    uint64_t edits;
    LifeCensus census;
    uint64_t census_stamp;

    Palette palette;
    LifeView view;
    LifeArea reached; // the board on an endless side grows to hold all that has been drawn
    bool has_been_drawn;
    TileCache cubes, layers, board;
    LifeTileView *far;
    double cells_per_pixel;
} LifeWorld;

// Changes whenever the cells do.
static inline uint64_t life_world_stamp(const LifeWorld *world) {
    return stamp_with(stamp_with(1, world->edits), (uint64_t)life_generation(world->life));
}

static inline LifeWorld *life_world(const Scene *scene) {
    return scene_state(scene, &LIFE_SYSTEM);
}

static inline void show_population(const Scene *scene, Plot *plot) {
    *plot = scene->plot;
    snprintf(plot->title, sizeof plot->title, "Population");
    plot->time_unit = "generation";
    plot->series_name = "Live cells";
}

// settings.c
extern const World LIFE_WORLDS[];
extern const SettingsGroup LIFE_GROUPS[];
extern const IdleKeys LIFE_IDLE_KEYS[];
extern const KeyUses LIFE_KEY_USES[];
bool life_world_uses_seed(const void *state);

// files.c
extern const Format LIFE_FORMATS[];
extern const Exporter LIFE_EXPORTERS[];

// tools.c
extern const Verb LIFE_VERBS[];
extern const Tool LIFE_TOOLS[];
extern const ParamTable LIFE_TOOL_OPTIONS;
extern const Action LIFE_ACTIONS[];

// system.c
void life_world_note_edit(LifeWorld *world);
const LifeCensus *life_world_census(LifeWorld *world);
// Before an export: drops the generations that lack a tile, and says if the tower is short.
void life_world_keep_whole_tower(LifeWorld *world);

// voxels.c and draw.c
BlockStore *life_world_voxelise(void *state, BlockLooks *looks, Error *error);
void life_world_outline(void *state, Box **boxes);
void life_world_draw(void *state, const Drawing *drawing);
