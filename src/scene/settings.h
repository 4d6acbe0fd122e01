// Every parameter of a scene, as one value. The groups tie each module's table to its place here.
#pragma once

#include "base/blob.h"
#include "base/file.h"
#include "format/map/map.h"
#include "sim/dungeon/generate.h"
#include "sim/life/space.h"
#include "sim/life/start.h"
#include "sim/puyo/game.h"
#include "sim/terrain/terrain.h"
#include "sim/tick.h"
#include "sim/walker/walkers.h"
#include "sim/water/water.h"
#include "view/camera.h"
#include "view/look.h"

typedef enum World {
    WORLD_AUTO,
    WORLD_DUNGEON,
    WORLD_HEX,
    WORLD_CUBE,
    WORLD_LIFE,
    WORLD_SPACE, // Life in three dimensions
    WORLD_PUYO,
    WORLD_COUNT
} World;

// Sets of worlds, with a bit for each.
enum {
    WORLDS_DUNGEON = 1 << WORLD_DUNGEON,
    WORLDS_OF_BLOCKS = 1 << WORLD_HEX | 1 << WORLD_CUBE,
    WORLDS_WITH_GROUND = WORLDS_DUNGEON | WORLDS_OF_BLOCKS,
    WORLDS_LIFE = 1 << WORLD_LIFE,
    WORLDS_ALL = (1 << WORLD_COUNT) - 1,
};

#define RATE_SLOWEST 0.5
#define RATE_UNLIMITED 10000.0

typedef struct DungeonDisplay {
    int32_t level;
    int32_t pillars;
    int32_t table_pixels;
    bool low_walls, grid, numbers, for_players, heat;
} DungeonDisplay;

typedef struct RouteSettings {
    bool show;
    double from[3], to[3];
} RouteSettings;

typedef struct FloodSettings {
    double cistern, door_strength;
} FloodSettings;

typedef struct WalkerDisplay {
    double lure[3];
    int32_t selected;
    bool debug, follows;
} WalkerDisplay;

typedef struct LifeDisplay {
    int32_t tower;
    bool is_upright, follows;
} LifeDisplay;

typedef struct PuyoDisplay {
    bool has_masks, is_chart;
} PuyoDisplay;

typedef struct Settings {
    uint64_t seed;
    double rate;
    int32_t world;
    char file[PATH_SIZE]; // empty if the world is generated
    char format[16];
    // This group is no parameters.
    Blob *contents;   // of the ground, where a save or a scene file holds it; `file` only names it
    Blob *references; // likewise, of the files that it refers to
    char save[PATH_SIZE];
    bool resumes;        // from the save's state, and not from the start
    uint64_t save_stamp; // of the save, when a scene read that state
    Assignment *given;   // by the user, for the scene to name those that have no effect
    Notice notice;       // for the scene to pass on

    TerrainSettings terrain;
    Heightmap heightmap; // its parameters alone
    int32_t model;       // of a .vox file, from 1
    int32_t *fill;       // rows of FILL_WIDTH
    DungeonSettings dungeon;
    MapSettings map;
    DungeonDisplay display;
    RouteSettings route;
    WaterSettings water;
    FloodSettings flood;
    WalkerSettings walkers;
    WalkerDisplay walker_display;
    LifeSettings life;
    LifeDisplay life_display;
    SpaceSettings space;
    PuyoSettings puyo;
    PuyoDisplay puyo_display;
    CameraSettings camera;
    Look look;
} Settings;

enum { FILL_WIDTH = 7 }; // two corners and a material

#define FILL_MAX_BLOCKS (INT64_C(1) << 32) // over all the boxes

typedef enum Origin {
    ORIGIN_ANY,
    ORIGIN_GENERATED,
    ORIGIN_FILE,
    ORIGIN_HEIGHTMAP,
    ORIGIN_MODEL
} Origin;

typedef struct SettingsGroup {
    const char *title; // in the panel; NULL for those that have a place of their own there
    const ParamTable *table;
    size_t offset;
    unsigned worlds; // a bit for each World that it applies to
    Origin origin;
} SettingsGroup;

// Ends with a NULL table.
extern const SettingsGroup SETTINGS_GROUPS[];

static inline void *group_settings(const SettingsGroup *group, const Settings *settings) {
    return (char *)settings + group->offset;
}

bool group_applies(const SettingsGroup *group, const Settings *settings);

void settings_init(Settings *settings);
void settings_free(Settings *settings);
Settings settings_copy(const Settings *settings);

// NULL if there is no such parameter. `group` may be NULL.
const Param *settings_find(const char *name, const SettingsGroup **group);

static inline const Param *settings_param(const char *name) {
    return settings_find(name, NULL);
}

// The value of a known key, as `--set` spells it. The caller frees it.
char *settings_text(const Settings *settings, const char *name);

// An unknown key fails with the nearest known one.
bool settings_set(Settings *settings, const char *name, const char *value, Error *error);

// The parameters that apply, or just the live ones of those, as an stb_ds array.
Assignment *settings_list(const Settings *settings);
Assignment *settings_list_live(const Settings *settings);

// The file that a scene is read from; empty if it is generated, or held by its scene file.
static inline const char *settings_source_file(const Settings *settings) {
    return settings->contents || settings->save[0] ? settings->save : settings->file;
}

const char *world_name(World world);
