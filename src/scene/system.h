// A system is one simulation's part in a scene. It declares all that the rest of the program needs
// to know of it here. Systems meet only through the scene and its ground.
#pragma once

#include "mesh/tile_cache.h"
#include "scene/controls.h"
#include "scene/formats.h"
#include "scene/unused.h"

typedef struct Slot {
    const System *system;
    void *state;
} Slot;

struct Scene {
    Settings settings;
    int64_t tick;
    bool is_edited;
    Notice notice;
    Slot slots[MAX_SYSTEMS]; // the first is that of the world's own system
    int slot_count;
    MeshWorkers workers;
    Plot plot; // which one of its systems may fill; it goes back in time with the state

    Bytes ground_file;   // its contents, which a save takes along
    uint8_t *references; // stb_ds array: a bundle of the files that it refers to, likewise
    Notice reading;      // how its reader took it
    // While the first system is made for a save: its state, so that it can make an empty world of
    // the right size in place of generating one. The state is then read into that.
    Bytes stored_state;

    Ground *ground;     // the first system's, or null
    const Body *person; // where the camera's owner stands, while a walk lasts
    bool is_framed_whole;
    const Body *followed; // by the camera, which shows its storey

    // While the scene is being drawn: what for, and the person if it is seen through their eyes.
    Purpose purpose;
    const Body *viewer;
};

typedef struct Drawing {
    const Viewpoint *viewpoint;
    Progress *progress;
    Stage *stage;
} Drawing;

// Each table ends with a row of zeros. All but `name`, `create` and `destroy` may be left out.
struct System {
    const char *name;  // in commands, and of its section of a save
    const char *title; // over its figures in the panel
    const char *part;  // what an exported model calls its meshes
    // Those that it makes. A system with none stands on every ground.
    const World *worlds;
    bool can_be_sliced; // those worlds heed `view.slice`

    size_t settings_size;
    const SettingsGroup *groups;
    const IdleKeys *idle_keys;
    const KeyUses *key_uses;
    bool (*uses_seed)(const void *state);
    // Whether a parameter's value suits the ground; true for those of other systems. It is asked
    // before `begin`, and again for each change to a running scene.
    bool (*check)(const Scene *scene, const char *key, Error *error);
    // Drops the settings that point into a generated world, which is about to be another.
    void (*leave_world)(Settings *settings);

    const Format *formats;
    const Exporter *exporters;
    void (*list_omissions)(void *state, Omissions *omissions);

    const Verb *verbs;
    const Tool *tools;
    const ParamTable *tool_options; // describes the payload of the tools' commands
    const Action *actions;

    void *(*create)(Scene *scene, Progress *progress, Error *error);
    bool (*begin)(void *state, Progress *progress, Error *error); // once all are created
    void (*destroy)(void *state);
    bool (*tick)(void *state, Error *error);
    // Runs some of these ticks at once, and returns how many. Only for a system that is alone.
    int64_t (*leap)(void *state, int64_t ticks);
    void (*follow_setting)(void *state, const char *key); // any system's, once it has changed
    void (*follow_edit)(void *state, const ColumnEdit *edit);

    // Raise the version whenever `write` changes, and have `read_older` read all the earlier ones.
    uint32_t version;
    void (*write)(const void *state, Sink sink);
    bool (*read)(void *state, Reader *reader, Error *error);
    bool (*read_older)(void *state, uint32_t version, Reader *reader, Error *error);
    // What a picture needs of earlier ticks, which is no part of the state or its hash.
    void (*write_past)(const void *state, Sink sink);
    void (*read_past)(void *state, Reader *reader);

    void (*report)(void *state, json_object *report);
    void (*report_details)(void *state, json_object *report); // lists too long for a panel
    void (*outline)(void *state, Box **boxes);
    void (*draw)(void *state, const Drawing *drawing);
    BlockStore *(*voxelise)(void *state, BlockLooks *looks, Error *error);
    // `pointer` is the point of the picture under the pointer, or null.
    void (*inspect)(void *state, const Point *pointer, Status *status);
    // All that its file in viewer/panels draws, in one block that the caller frees; or null.
    void *(*describe)(void *state);
};

// Runs `slot` over the systems that have a hook or a table.
#define FOR_EACH_SLOT(scene, hook)                                                                 \
    for (const Slot *slot = (scene)->slots; slot < (scene)->slots + (scene)->slot_count; slot++)   \
        if (slot->system->hook)

// For `uses_seed`.
static inline bool system_always(const void *) {
    return true;
}

// For a system's own tables, which are given the scene. Null if the scene lacks that system.
void *scene_state(const Scene *scene, const System *system);

// Asks every system's `check`.
bool scene_check_setting(const Scene *scene, const char *key, Error *error);

// The one path that every change to a ground takes. Call it after a column has changed. It raises
// the ground's revision, finds the column's spans again, and has each system move what stood there.
void scene_ground_changed(Scene *scene, int32_t x, int32_t y, GroundChange change);
