// Writes a scene to a file, in the format that the name's extension picks.
#pragma once

#include "scene/scene.h"

// The extensions that suit a world, without their dots; NULL past the last.
const char *export_extension(World world, size_t index);

// Whether the path's extension names a format that can be written.
bool export_check_path(const char *path, Error *error);

bool export_scene(Scene *scene, const char *path, Progress *progress, Notice *notice, Error *error);
