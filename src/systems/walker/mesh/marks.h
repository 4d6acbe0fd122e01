// The lines that show what a walker is thinking.
#pragma once

#include "systems/walker/mesh/troll.h"

typedef struct WalkerMarks {
    const Walkers *walkers;
    double width; // of a line
    // How far above its place something at that height is drawn; NAN if it is hidden.
    double (*lift)(const void *context, double height);
    const void *context;
} WalkerMarks;

// Appends to an stb_ds array the meshes of its rays, its route, the line to its destination and, if
// asked for, its range.
void mesh_walker_marks(MeshBuilder *builder, const WalkerMarks *marks, const Walker *walker,
                       bool with_range, Mesh ***meshes);
