// A scene's parameters as a scene file that opens wherever it is moved, and names no folder.
#pragma once

#include "scene/scene.h"

// `path` is where the sink's bytes will be. A ground too large for JSON is copied beside it.
bool scene_export(const Scene *scene, const char *path, Sink sink, Notice *notice, Error *error);
