// The water's settings and state, shared by the files of this folder.
#pragma once

#include "scene/system.h"
#include "sim/water/brush.h"

extern const System WATER_SYSTEM;

typedef struct WaterOptions {
    WaterSettings rules;
    double cistern, door_strength; // on a ground with rooms
} WaterOptions;

static inline WaterOptions *water_options(const Settings *settings) {
    return settings_part(settings, &WATER_SYSTEM);
}

// The payload of its tools.
typedef struct WaterToolOptions {
    int32_t block; // counted from BLOCK_STONE
} WaterToolOptions;

typedef struct SceneWater {
    Scene *scene;
    Ground *ground;
    WaterOptions *options;
    Water *water;
    TileCache tiles, marks;
    uint64_t era; // grows when the water is replaced, and with it the revisions start again
} SceneWater;

static inline SceneWater *scene_water(const Scene *scene) {
    return scene_state(scene, &WATER_SYSTEM);
}

// Gauges, springs and drains are rows of three numbers.
static inline ptrdiff_t row_count(const int32_t *rows) {
    return arrlen(rows) / 3;
}

static inline Cell row_cell(const int32_t *rows, ptrdiff_t index) {
    return (Cell){rows[3 * index], rows[3 * index + 1], rows[3 * index + 2]};
}

// system.c
void water_follow_rules(SceneWater *system);
// Tells the ground of the blocks that it changes.
void water_dab(SceneWater *system, const Dab *dab);

// settings.c
extern const SettingsGroup WATER_GROUPS[];
extern const IdleKeys WATER_IDLE_KEYS[];
extern const KeyUses WATER_KEY_USES[];
bool water_uses_seed(const void *state);
void water_list_omissions(void *state, Omissions *omissions);

// tools.c
extern const Verb WATER_VERBS[];
extern const Tool WATER_TOOLS[];
extern const ParamTable WATER_TOOL_OPTIONS;

// flood.c, for a ground with rooms.
// Turns its pools into real water, and fills the boxes and the cistern that the settings ask for.
bool flood_begin(SceneWater *system, bool with_settings, Error *error);
// Bursts the doors that the water is too much for.
void flood_tick(SceneWater *system);

// report.c
void water_plot_gauges(SceneWater *system, int64_t tick);
void water_report(void *state, json_object *whole);
void water_inspect(void *state, const Point *pointer, Status *status);

// draw.c
void water_system_draw(void *state, const Drawing *drawing);
