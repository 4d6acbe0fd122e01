// Whatever the user gives either acts or is named. These find the keys that do not act.
#pragma once

#include "scene/scene.h"

// What is made of a scene. Sets of these have a bit for each.
typedef enum Use {
    USE_WINDOW = 1,
    USE_VIDEO = 2,
    USE_PICTURE = 4,
    USE_REPORT = 8,
    USE_MESH = 16,
    USE_VOXELS = 32,
    USE_TABLETOP = 64,
    USE_CELLS = 128,    // a map, a pattern or a field
    USE_SETTINGS = 256, // a save or a scene file, which keeps every key
} Use;

// `things` is a list with commas, and may be empty.
void note_no_effect(Notice *notice, const char *things, const char *where);

// `given` is an stb_ds array, of which only the keys count.

// Those that the other settings, or the kind of file, leave nothing to act on.
void note_keys_unused_by_world(const Scene *scene, const Assignment *given, Notice *notice);

// Those of the rest that do not show in what is made, which is called `product`.
void note_keys_unused_by(const Scene *scene, Use use, const char *product, const Assignment *given,
                         Notice *notice);
