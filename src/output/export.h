// Writes a scene to a file, in the format that the name's extension picks.
#pragma once

#include "scene/exporter.h"

// Those that suit a world or, if that is null, any; the first is a save. Null past the last.
const Exporter *export_format(const World *world, size_t index);
// The one that the path's extension names, or null.
const Exporter *export_find(const char *path, Error *error);
// Whether the format can hold this scene, and shows nothing of what ticks do to it.
bool export_ignores_ticks(const Scene *scene, const Exporter *exporter);

bool export_scene(Scene *scene, const char *path, Progress *progress, Notice *notice, Error *error);
