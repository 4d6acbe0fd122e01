// The files that a map refers to, such as its tilesets. A save or a scene file takes them along.
#pragma once

#include "format/map/map.h"
#include "scene/system.h"

// The scene's ground, as a map's reader sees it. Those that the reader keeps go in
// `scene->references`.
MapFile scene_map_file(Scene *scene);

// The file that another one names, as an stb_ds array; null if it is missing or larger than `most`.
uint8_t *references_read_beside(const char *owner, const char *name, size_t most);
