#pragma once

#include "mesh/block_faces.h"

// Meshes the box with stb_voxel_render, with its per-vertex lighting. Returns the number of quads.
// `lighting` is laid out as the box's blocks are.
int peer_stb_voxel_mesh(BlockBox *box, uint8_t *lighting, void *buffer, size_t size);
