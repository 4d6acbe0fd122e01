// Every parameter of a scene, as one value. Each system has a part of it, which only that system
// knows the layout of. Groups tie the tables of parameters to their places.
#pragma once

#include "base/blob.h"
#include "base/file.h"
#include "base/text.h"
#include "view/camera.h"
#include "view/look.h"

enum { MAX_SYSTEMS = 16 };
typedef struct System System;

constexpr double RATE_SLOWEST = 0.5;
constexpr double RATE_UNLIMITED = 10000.0;

typedef struct ParamDefault {
    const char *key, *value;
} ParamDefault;

// A value of `ground.kind`.
typedef struct World {
    const char *name;
    bool has_ground;              // which other systems can stand on
    bool has_rooms;               // and doors, an entrance and an exit
    bool is_of_blocks;            // which water, sand and plugins act on
    bool has_voxels;              // it can be written as cubes
    const ParamDefault *defaults; // how it is best shown; ends with a null key, and may be null
} World;

enum { WORLD_AUTO }; // the others are numbered from 1, in the registry's order

typedef struct Settings {
    uint64_t seed;
    double rate;
    int32_t world;
    char file[PATH_SIZE]; // empty if the world is generated
    char format[16];
    int32_t *fill; // see scene/fill.h
    CameraSettings camera;
    Look look;
    void *parts[MAX_SYSTEMS]; // in the registry's order

    // The rest are no parameters.
    Blob *contents;   // of the ground, where a save or a scene file holds it; `file` only names it
    Blob *references; // likewise, of the files that it refers to
    char save[PATH_SIZE];
    bool resumes;        // from the save's state, and not from the start
    uint64_t save_stamp; // of the save, when a scene read that state
    Assignment *given;   // by the user, for the scene to name those that have no effect
    Notice notice;       // for the scene to pass on
} Settings;

typedef bool SettingsTest(const Settings *settings);

typedef struct SettingsGroup {
    const ParamTable *table;
    size_t offset;         // in its system's part
    SettingsTest *applies; // null for wherever its system is

    // How the panel shows it. With no title it is left out, unless it continues a section.
    const char *title;
    bool continues_section;
    bool is_about_the_file; // so it also tells how that was read
    SettingsTest *starts_open;
    bool (*offers)(const Settings *settings, const Param *param);       // null for all
    double (*slider_end)(const Settings *settings, const Param *param); // NAN for the table's

    const System *system; // filled in by the registry; null for the scene's own
} SettingsGroup;

// The scene's own groups, which come before and after those of the systems.
extern const SettingsGroup FIRST_GROUPS[], LAST_GROUPS[];

void settings_init(Settings *settings);
// A Settings that is all zeros may be freed and copied too.
void settings_free(Settings *settings);
Settings settings_copy(const Settings *settings);

// Only once the world is settled.
const World *settings_world(const Settings *settings);
bool settings_have(const Settings *settings, const System *system);
void *settings_part(const Settings *settings, const System *system);

void *group_settings(const SettingsGroup *group, const Settings *settings);
bool group_applies(const SettingsGroup *group, const Settings *settings);

// Null if there is no such parameter. `group` may be null.
const Param *settings_find(const char *name, const SettingsGroup **group);
static inline const Param *settings_param(const char *name) {
    return settings_find(name, nullptr);
}
// The value of a known key, as `--set` spells it. The caller frees it.
char *settings_text(const Settings *settings, const char *name);
// An unknown key fails with the nearest known one.
bool settings_set(Settings *settings, const char *name, const char *value, Error *error);

// The parameters that apply, or just the live ones of those, as an stb_ds array.
Assignment *settings_list(const Settings *settings);
Assignment *settings_list_live(const Settings *settings);

// The same as the first, but with only the names of files, so that it tells nothing of the user's
// folders.
Assignment *settings_list_to_keep(const Settings *settings);

// A save or a scene file holds a copy of each other file that a parameter names, among its
// references. `references` is an stb_ds array.
void settings_hold(uint8_t **references, const char *name, Bytes contents);
bool settings_find_held(const Settings *settings, const char *name, Bytes *contents);

// Differs whenever a file does that a parameter names, other than the ground's; 0 if none does.
uint64_t settings_stamp_of_files(const Settings *settings);

// Call before building the world again from changed settings. It drops what pointed into the old.
void settings_leave_world(Settings *settings);

static inline bool settings_are_generated(const Settings *settings) {
    return !settings->file[0];
}

// The file that a scene is read from; empty if it is generated, or held by its scene file.
static inline const char *settings_source_file(const Settings *settings) {
    return settings->contents || settings->save[0] ? settings->save : settings->file;
}
