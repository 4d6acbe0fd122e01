// The walkers of a scene, shared by the file that runs them and the one that draws them.
#pragma once

#include "scene/system.h"
#include "systems/walker/mesh/troll.h"

typedef struct SceneWalkers {
    Scene *scene;
    Walkers *walkers; // NULL if there are none
    Palette palette;
    Figures figures[MODEL_COUNT];
    Stage drawn; // what was last drawn, which serves until something changes
    uint64_t drawn_for;
    uint64_t changes; // counts all but ticks
} SceneWalkers;

// False if there is none.
bool walker_system_lure(const SceneWalkers *system, Body *lure);
// NULL if none is.
const Walker *walker_system_selected(const SceneWalkers *system);

// Where a walker's feet are drawn. Its x is NAN if it is hidden.
Point walker_system_place(const SceneWalkers *system, const double feet[3]);
void walker_system_draw(void *state, const Drawing *drawing);
