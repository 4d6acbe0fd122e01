// Writes a scene to a file in another program's format.
#pragma once

#include "scene/scene.h"

// Whether the path's extension names a format that can be written.
bool export_check_path(const char *path, Error *error);

bool export_scene(Scene *scene, const char *path, Notice *notice, Error *error);
