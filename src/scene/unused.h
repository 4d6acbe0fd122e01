// Whatever the user gives either acts or is named. These find the keys that do not act.
#pragma once

#include "scene/exporter.h"

typedef bool SceneTest(const Scene *scene);

// In both tables, keys have spaces between them, and one that ends with a dot stands for all that
// start so. The first row that fits a key decides.
typedef struct IdleKeys {
    const char *keys;
    SceneTest *holds;
    const char *reason; // follows "has no effect"
} IdleKeys;

// The uses that show these keys. A key with no row shows in all.
typedef struct KeyUses {
    const char *keys;
    unsigned uses;
    SceneTest *holds; // null for always
} KeyUses;

// Whether the settings ask for the camera on foot, and there is a ground for it.
bool scene_starts_on_foot(const Scene *scene);

// The parameters that shape a world but could not change this one, with spaces between.
typedef struct IdleList {
    char keys[512];
} IdleList;
IdleList scene_list_idle_keys(const Scene *scene);

// `things` is a list with commas, and may be empty.
void note_no_effect(Notice *notice, const char *things, const char *where);

// `given` is an stb_ds array, of which only the keys count.
// Those that the other settings, or the kind of file, leave nothing to act on.
void note_keys_unused_by_world(const Scene *scene, const Assignment *given, Notice *notice);
// Those of the rest that do not show in what is made, which is called `product`.
void note_keys_unused_by(const Scene *scene, Use use, const char *product, const Assignment *given,
                         Notice *notice);
