// Lines through the world, drawn as ribbons that stay visible from afar.
#pragma once

#include "mesh/builder.h"

typedef struct Trail {
    MeshBuilder *builder;
    double width;
    MeshPlace place;
    Mesh ***meshes;
} Trail;

// Its meshes are appended to an stb_ds array.
Trail trail_begin(MeshBuilder *builder, double width, Mesh ***meshes);
// Adds nothing if the x of either end is NAN.
void trail_add(Trail *trail, Point from, Point to, uint8_t material);
void trail_end(Trail *trail);

// A whole line, which a point whose x is NAN breaks. Materials run from 0 at the start to
// `materials - 1` at the end.
void mesh_trail(MeshBuilder *builder, const Point *points, size_t count, double width,
                int materials, Mesh ***meshes);
