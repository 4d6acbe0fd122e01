// Writers of meshes.
#pragma once

#include "base/stream.h"
#include "mesh/model.h"

// Binary glTF 2.0, with a node for each part and KHR_lights_punctual for the torches.
void glb_write(const Model *model, Sink sink);

// Wavefront OBJ, to follow a line that names its file of materials; and that file.
void obj_write(const Model *model, Sink sink);
void mtl_write(const Model *model, Sink sink);
