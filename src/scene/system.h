// A system is one simulation's part in a scene. Adding one takes a System, and a row in scene.c.
#pragma once

#include "grid/body.h"
#include "mesh/blocks.h"
#include "mesh/tile_cache.h"
#include "runner/history.h"
#include "scene/scene.h"
#include "systems/dungeon/mesh/storey.h"

enum { MAX_SYSTEMS = 8 };

typedef struct System System;

// What is drawn of a dungeon: itself, or the players' copy.
typedef struct ShownDungeon {
    const Dungeon *dungeon;
    SpanMap *spans;
    uint64_t era; // 0 for the dungeon itself, and another for each copy
} ShownDungeon;

// What the ground offers the systems after it. Each pointer is NULL on a ground that lacks it.
typedef struct GroundView {
    SpanMap *spans;
    Dungeon *dungeon;
    ShownDungeon shown; // as of the last `scene_show_dungeon`
    BlockStore *blocks;
    const BlockLooks *looks;
    int material_limit; // materials from here up are a model's own
    const Water *water;
    const Flow *flow;   // that water, if it flows
    bool is_large;      // far blocks are worth coarsening
    uint16_t *surfaces; // of such blocks, when they were first drawn
} GroundView;

typedef struct Slot {
    const System *system;
    void *state;
} Slot;

struct Scene {
    Settings settings;
    int64_t tick;
    bool is_edited;
    Notice notice;
    Bytes ground_file;   // its contents, which a save takes along
    uint8_t *references; // stb_ds array: a bundle of the files that it refers to, likewise
    Notice reading;      // how its reader took it
    Bytes stored_state; // while the systems are made for a save: its state, from the first one's on
    GroundView ground;
    Slot slots[MAX_SYSTEMS];
    int slot_count;
    Command *waiting;
    const Life *life; // these two in a world of that
    const Game *game;
    History history;
    Workshop workshop;
    // Where the person stands, while the walk lasts; and the door that is swinging open for them.
    const Body *person;
    const Body *followed; // by the camera, which shows its storey
    DoorSwing swing;

    // While the scene is being drawn: what for, and the person if it is seen through their eyes.
    Purpose purpose;
    const Body *viewer;
};

typedef struct Drawing {
    const Viewpoint *viewpoint;
    Progress *progress;
    Stage *stage;
} Drawing;

// Any but `create` and `destroy` may be NULL.
struct System {
    unsigned worlds;  // a bit for each World that has it
    const char *part; // what an exported model calls its meshes
    void *(*create)(Scene *scene, Progress *progress, Error *error);
    bool (*begin)(void *state, Progress *progress, Error *error); // once all are created
    // Whether a parameter's value suits the ground; true for those of other systems. It is asked
    // before `begin`, and again for each change to a running scene.
    bool (*check)(const Scene *scene, const char *key, Error *error);
    void (*destroy)(void *state);
    bool (*tick)(void *state, Error *error);
    // Runs some of these ticks at once, and returns how many. Only for a system that is alone.
    int64_t (*leap)(void *state, int64_t ticks);
    void (*obey)(void *state, const Command *command);
    void (*follow_edit)(void *state, const ColumnEdit *edit);
    void (*write)(const void *state, Sink sink);
    bool (*read)(void *state, Reader *reader, Error *error);
    // What a picture needs of earlier ticks, which is no part of the state or its hash.
    void (*write_past)(const void *state, Sink sink);
    void (*read_past)(void *state, Reader *reader);
    void (*report)(void *state, json_object *report);
    void (*report_details)(void *state, json_object *report);
    void (*outline)(void *state, Box **boxes);
    void (*draw)(void *state, const Drawing *drawing);
    BlockStore *(*voxelise)(void *state, BlockLooks *looks, Error *error);
    void (*inspect)(void *state, const Point *pointer, Status *status);
};

// Runs `slot` over the systems that have a hook.
#define FOR_EACH_SLOT(scene, hook)                                                                 \
    for (const Slot *slot = (scene)->slots; slot < (scene)->slots + (scene)->slot_count; slot++)   \
        if (slot->system->hook)

extern const System DUNGEON_SYSTEM, BLOCKS_SYSTEM, WATER_SYSTEM, LIFE_SYSTEM, SPACE_SYSTEM,
    ROUTE_SYSTEM, PERSON_SYSTEM, WALKER_SYSTEM, PUYO_SYSTEM;

// How a person gets about: up a block, down any drop, and through a gap a block high.
extern const Gait PERSON_GAIT;
#define PERSON_EYE_HEIGHT 0.72

// The same for a route, which goes through doors, and down no more than it could climb back.
extern const Gait ROUTE_GAIT;

// Call after a column of the ground has changed. It finds the column's spans again, and tells the
// systems.
void scene_announce_edit(Scene *scene, int32_t x, int32_t y);

// For a place X,Y,Z whose Z may be NAN: then it is on the storey shown, or on top of the blocks.
bool scene_check_place(const Scene *scene, const char *name, const double place[3], Error *error);
Cell scene_span_of_place(const Scene *scene, const double place[3]); // z is -1 in rock
// Sets the place to that of a point of the picture, unless there is no floor there.
bool scene_pick_place(Scene *scene, Point point, double place[3]);

// The span of a dungeon's cell; its z is -1 if that is not floor.
Cell scene_dungeon_span(const Scene *scene, Cell cell);

// The dungeon's cell of a span.
Cell scene_dungeon_cell(const Scene *scene, Cell span);

// Whether the players' view leaves out the floor at this height of a column, in span units.
bool scene_hides(const Scene *scene, Cell place);

// Opens or shuts a door, from either side.
void scene_set_door(Scene *scene, Cell cell, int side, bool is_open);

// As `dungeon.level` counts.
int32_t scene_shown_storey(const Scene *scene);
// How far a storey is drawn above its place, or NAN if it is not shown.
double scene_storey_lift(const Scene *scene, int32_t level);

// From a point of the picture to its place in the dungeon.
Point scene_dungeon_unlift(const Scene *scene, Point point);

// For systems that mesh the blocks, or give them as voxels. The caller frees the copy.
BlockStore *scene_copy_sliced_blocks(const Scene *scene);
void scene_draw_solids(Scene *scene, TileCache *cache, const Drawing *drawing);
BlockView scene_block_view(const Scene *scene, const Viewpoint *viewpoint);
TileLayer scene_block_layer(const Scene *scene, const Viewpoint *viewpoint);

// Changes when the height slice moves through a tile.
uint64_t block_view_stamp(const BlockView *view, Tile tile);
