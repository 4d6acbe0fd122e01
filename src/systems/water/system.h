// The state of a scene's water, shared by its two files: the water itself, and its drawing.
#pragma once

#include "scene/system.h"
#include "systems/water/mesh/flow.h"

typedef struct SceneWater {
    Scene *scene;
    Water *water;
    TileCache tiles, marks;
    uint64_t era; // grows when the water is replaced, and with it the revisions start again
    Plot plot;
    Doorway *doors; // stb_ds array of a dungeon's, once they can burst
} SceneWater;

void water_system_draw(void *state, const Drawing *drawing);

// A gauge, a spring or a drain of the settings.
static inline Cell row_cell(const int32_t *rows, ptrdiff_t index) {
    return (Cell){rows[3 * index], rows[3 * index + 1], rows[3 * index + 2]};
}

// What a dungeon's water has besides, in flood.c.

// Turns its pools into real water, and fills the boxes and the cistern that the settings ask for.
bool flood_begin(SceneWater *system, bool with_settings, Error *error);

// Bursts the doors that the water is too much for.
void flood_tick(SceneWater *system);
