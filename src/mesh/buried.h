// Finds the faces that lie wholly inside a solid, which a picture can afford and a model cannot.
#pragma once

#include "mesh/shapes.h"
#include "mesh/tile.h"

// For one tile, whose meshes share its origin and a unit cell. It replaces the meshes, and frees
// the solids that the builder noted for them.
void drop_buried_faces(MeshBuilder *builder, TileMeshes *tile);
