// From what the user asked for, a bundled scene or a file with some overrides, to settings.
#pragma once

#include "scene/settings.h"

typedef struct Source {
    char name[PATH_SIZE];
    char format[16];       // empty to go by the name
    Assignment *overrides; // stb_ds array
} Source;

Source source_copy(const Source *source);
void source_free(Source *source);

// On success the caller frees `settings`. Keys that do not apply to the scene are refused.
bool source_resolve(const Source *source, Settings *settings, Error *error);

typedef struct BundledScene {
    char name[32];
    char summary[128];
} BundledScene;

// False past the last one.
bool bundled_scene(size_t index, BundledScene *scene);
bool is_bundled_scene(const char *name);
