// A line through the world, drawn as a ribbon that stays visible from afar.
#pragma once

#include "mesh/builder.h"

// Appends meshes to an stb_ds array. A point whose x is NAN breaks the line. Materials run from 0
// at the start to `materials - 1` at the end.
void mesh_trail(MeshBuilder *builder, const Point *points, size_t count, double width,
                int materials, Mesh ***meshes);
