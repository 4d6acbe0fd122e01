// The materials that plugins add. They are loaded before any scene or thread exists, and stay
// until the program ends. A plugin is code, so only the command line ever names one.
#pragma once

#include "base/diorama_plugin.h"
#include "base/error.h"
#include "sim/terrain/materials.h"

enum { PLUGIN_MAX_MATERIALS = 64 };

// Of the built-in materials and then those of plugins, by number, ending with null.
extern const char *MATERIAL_NAMES[BLOCK_BUILT_IN_COUNT + PLUGIN_MAX_MATERIALS + 1];

int material_count(void);

// For numbers from BLOCK_BUILT_IN_COUNT up to that count.
const DioramaMaterial *plugin_material(int number);

// Keeps the path.
bool plugin_load(const char *path, Error *error);
// Of those loaded; null past the last.
const char *plugin_path(int index);
