// A .vox file taken apart, and checked as far as each chunk goes. It points into the file's bytes.
#pragma once

#include "base/error.h"
#include "base/stream.h"
#include "grid/lattice.h"

// A rotation or mirror, then a shift: out[i] = sign[i] × in[axis[i]] + shift[i].
typedef struct VoxTransform {
    int axis[3], sign[3];
    int64_t shift[3];
} VoxTransform;

#define VOX_IDENTITY ((VoxTransform){{0, 1, 2}, {1, 1, 1}, {0, 0, 0}})

typedef struct VoxModel {
    Cell size;
    Bytes voxels; // x, y, z, colour
} VoxModel;

typedef struct VoxNode {
    bool is_hidden;
    int32_t layer, model; // -1 for none
    VoxTransform transform;
    Bytes children; // their ids
} VoxNode;

// Marks the material that we write water as, so that it comes back as water.
#define VOX_WATER_KEY "_diorama_water"

typedef struct VoxColour {
    uint32_t srgb;
    float glow;
    float clearness; // 0 is opaque
    bool is_water;
} VoxColour;

typedef struct VoxFile {
    VoxModel *models; // stb_ds array and maps
    struct {
        int32_t key;
        VoxNode value;
    } * nodes;
    struct {
        int32_t key;
        bool value;
    } * hidden_layers;
    VoxColour colours[256];
} VoxFile;

bool vox_file_parse(VoxFile *file, Bytes bytes, Error *error);
void vox_file_free(VoxFile *file);
