// Greyscale PNGs as heights. The numbers are taken as they are stored, whatever gamma the file
// names.
#pragma once

#include "base/stream.h"
#include "sim/terrain/terrain.h"

// Sets the size and the samples, which the caller frees.
bool heightmap_read(Bytes bytes, Heightmap *map, Error *error);
