// The trolls' settings and state, shared by the files of this folder.
#pragma once

#include "scene/system.h"
#include "systems/walker/mesh/troll.h"

extern const System WALKER_SYSTEM;
#define WALKER_NAME "walkers"
#define VERB_SELECT "select"

typedef struct WalkerOptions {
    WalkerSettings rules;
    double lure[3];
    int32_t selected;
    bool debug, follows;
} WalkerOptions;

static inline WalkerOptions *walker_options(const Settings *settings) {
    return settings_part(settings, &WALKER_SYSTEM);
}

typedef struct SceneWalkers {
    Scene *scene;
    const Ground *ground;
    WalkerOptions *options;
    Walkers *walkers; // null if there are none
    Palette palette;
    Figures figures[MODEL_COUNT];
    Stage drawn; // what was last drawn, which serves until something changes
    uint64_t drawn_for;
    uint64_t changes; // counts all but ticks
} SceneWalkers;

// settings.c
extern const SettingsGroup WALKER_GROUPS[];
extern const IdleKeys WALKER_IDLE_KEYS[];
extern const KeyUses WALKER_KEY_USES[];
extern const Tool WALKER_TOOLS[];
extern const Action WALKER_ACTIONS[];

// system.c
// False if there is none.
bool walker_system_lure(const SceneWalkers *system, Body *lure);
// Null if none is.
const Walker *walker_system_selected(const SceneWalkers *system);

// report.c
// The one at a point of the picture, counted from 1; 0 for none.
int32_t walker_system_pick(const SceneWalkers *system, Point point);
void walker_system_report(void *state, json_object *whole);
void walker_system_report_details(void *state, json_object *whole);
void walker_system_inspect(void *state, const Point *pointer, Status *status);

// draw.c
// Where a walker's feet are drawn. Its x is NAN if it is hidden.
Point walker_system_place(const SceneWalkers *system, const double feet[3]);
void walker_system_draw(void *state, const Drawing *drawing);
