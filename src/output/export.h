// Writes a scene to a file, in the format that the name's extension picks.
#pragma once

#include "scene/unused.h"

// The extensions that suit a world, without their dots; NULL past the last.
const char *export_extension(World world, size_t index);

// What the format that the path's extension names makes of a scene; 0 if it names none.
Use export_use(const char *path, Error *error);

// Whether the format shows what ticks do to this scene.
bool export_shows_ticks(const Scene *scene, const char *path);

bool export_scene(Scene *scene, const char *path, Progress *progress, Notice *notice, Error *error);
