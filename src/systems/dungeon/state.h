// The dungeon's settings and state, shared by the files of this folder.
#pragma once

#include "format/map/map.h"
#include "scene/system.h"
#include "sim/dungeon/census.h"
#include "sim/dungeon/dungeon_spans.h"
#include "sim/dungeon/generate.h"
#include "sim/dungeon/players.h"
#include "systems/dungeon/mesh/storey.h"

extern const System DUNGEON_SYSTEM;
#define DUNGEON_NAME "dungeon"
#define VERB_USE_DOOR "use door" // opens or shuts the one nearest to the command's point

typedef struct DungeonDisplay {
    int32_t level;
    int32_t pillars;
    int32_t table_pixels;
    bool low_walls, grid, numbers, signs, for_players, heat;
} DungeonDisplay;

typedef struct DungeonDressing {
    char theme[PATH_SIZE];
    double props;
} DungeonDressing;

typedef struct DungeonOptions {
    DungeonSettings layout;
    MapSettings map;
    DungeonDressing dressing;
    DungeonDisplay display;
    int32_t map_levels; // no parameter: how many storeys the opened map has proved to have
} DungeonOptions;

static inline DungeonOptions *dungeon_options(const Settings *settings) {
    return settings_part(settings, &DUNGEON_SYSTEM);
}

typedef struct StoreyMeshes {
    TileCache tiles, furniture, slab;
    uint8_t *heat; // by cell, once the heat map has been asked for
} StoreyMeshes;

typedef struct DungeonGround {
    Scene *scene;
    const DungeonDisplay *display;
    Ground ground;
    Dungeon *dungeon;
    Theme *theme;
    DoorSwing swing;           // of the door that is opening for the person
    bool has_placed_by_storey; // a place without a height has been taken to lie on the one shown
    Palette palette;
    StoreyMeshes storeys[DUNGEON_MAX_LEVELS];

    const Dungeon *shown; // itself or the players' copy, as of the last `dungeon_show`
    Secrecy secrecy;      // that the copy was made with
    uint64_t copies_made;

    // The rest is worked out when it is first needed, and holds for this revision of the ground.
    uint64_t revision;
    PlayersCopy players;
    SpanMap *players_spans;
    int64_t wall_count;
    Doorway *weak_doors; // stb_ds array
    bool is_counted;
    DungeonCensus census;
    double main_route;
} DungeonGround;

static inline DungeonGround *dungeon_ground(const Scene *scene) {
    return scene_state(scene, &DUNGEON_SYSTEM);
}

// The span of a cell; its z is -1 if that is not floor.
static inline Cell dungeon_ground_span(const DungeonGround *ground, Cell cell) {
    return dungeon_span_of(ground->dungeon, ground->ground.spans, cell);
}

static inline Cell dungeon_ground_cell(const DungeonGround *ground, Cell span) {
    const int32_t floor = spans_get(ground->ground.spans, span)->floor;
    return (Cell){span.x, span.y, dungeon_level_of(ground->dungeon, floor)};
}

// settings.c
extern const World DUNGEON_WORLDS[];
extern const SettingsGroup DUNGEON_GROUPS[];
extern const IdleKeys DUNGEON_IDLE_KEYS[];
extern const KeyUses DUNGEON_KEY_USES[];
extern const Action DUNGEON_ACTIONS[];

// files.c
extern const Format DUNGEON_FORMATS[];
// That of the format with this name; null if the name is empty.
MapReader *dungeon_reader(const char *format);
// From the scene's file or its seed; for a save, an empty one of the stored size.
Dungeon *dungeon_load(Scene *scene, Progress *progress, Error *error);

// dressing.c

// Reads the theme that the settings or the map ask for, and furnishes the dungeon if that is due.
// The caller destroys the theme after the dungeon. Null on failure.
Theme *dungeon_dress(Scene *scene, Dungeon *dungeon, Progress *progress, Error *error);

// Whether the settings have it furnished, where it has no furniture of its own.
bool dungeon_gets_furniture(const Settings *settings);

// exports.c, tabletop.c and omissions.c
extern const Exporter DUNGEON_EXPORTERS[];
// For the formats that hold one storey, counted from 0. The second also says which that is.
int32_t dungeon_exported_level(const DungeonGround *ground);
int32_t dungeon_choose_exported_level(const DungeonGround *ground, Notice *notice);
BlockStore *dungeon_voxelise(void *state, BlockLooks *looks, Error *error);
bool dungeon_write_tabletop(const ExportJob *job);
void dungeon_list_omissions(void *state, Omissions *omissions);

// ground.c, doors.c and visits.c
extern const GroundCalls DUNGEON_CALLS;
extern const Verb DUNGEON_VERBS[];
void dungeon_receive(void *state, Visitor *visitor);
void dungeon_try_doors(DungeonGround *ground, Visitor *visitor, Cell cell);
void dungeon_strain_doors(void *state, const Strain *strain);

// shown.c
// Call before using what was worked out from the dungeon's shape. It drops that if it is stale.
void dungeon_follow_revision(DungeonGround *ground);
// Drops the players' copy, and all that was worked out from what is shown.
void dungeon_forget_shown(DungeonGround *ground);
// Has the players' copy follow a door that was opened or shut.
void dungeon_show_door(DungeonGround *ground, Doorway door);
// The dungeon that a picture or an export starts from: the players' copy if the purpose or
// `dungeon.player_view` asks for one. It lasts until the scene is next used. `secret_doors` may be
// Null, and else gets an stb_ds array of the walls that hide a door, which the ground keeps.
const Dungeon *dungeon_show(DungeonGround *ground, Purpose purpose, const Doorway **secret_doors);

// draw.c
// As `dungeon.level` counts.
int32_t dungeon_shown_storey(const DungeonGround *ground);
// How far a storey is drawn above its place, or NAN if it is not shown.
double dungeon_storey_lift(const DungeonGround *ground, int32_t level);
// How far over a storey's floor a slice at this height cuts; 0 if it passes over the walls, and
// negative if under the floor.
double dungeon_ground_cut(const DungeonGround *ground, int32_t level, double slice);
// How each storey is drawn, but for what depends on the camera.
DungeonView dungeon_ground_view(const DungeonGround *ground, int32_t level);
void dungeon_ground_outline(void *state, Box **boxes);
void dungeon_ground_draw(void *state, const Drawing *drawing);

// Whether the sun does not reach the storey that is shown.
bool dungeon_is_underground(const DungeonGround *ground);

// One storey, while it is being drawn.
typedef struct StoreyDrawing {
    DungeonGround *ground;
    DungeonView view;
    uint64_t stamp;
    bool is_underneath; // so only what shows down the stairs is drawn
    Cell *detailed;     // stb_ds array: the tiles that are near enough to have furniture
} StoreyDrawing;

// Differs whenever the meshes of a tile would. Its z is the storey.
uint64_t dungeon_tile_stamp(const StoreyDrawing *storey, Cell tile);

// Whether a square of cells can be seen down a staircase from the storey above.
bool dungeon_has_stairs_near(const Dungeon *dungeon, Cell first, int32_t side);

// draw_furniture.c

// How fine the props of an exported model are; 0 if it has none.
int dungeon_model_detail(const Dungeon *dungeon);
void dungeon_want_furniture(const StoreyDrawing *storey, const Viewpoint *viewpoint);
TileBuilder dungeon_build_furniture;

// inspect.c
void dungeon_inspect(void *state, const Point *pointer, Status *status);
