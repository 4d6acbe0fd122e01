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

constexpr VoxTransform VOX_IDENTITY = {{0, 1, 2}, {1, 1, 1}, {0, 0, 0}};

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

// The blocks that do something are marked in their materials, so that they come back as what they
// are.
typedef struct VoxMark {
    const char *key;
    uint8_t block;
} VoxMark;
enum { VOX_MARK_COUNT = 4 };
extern const VoxMark VOX_MARKS[VOX_MARK_COUNT];

// From a file's strengths to a material's, which the writer undoes.
constexpr float VOX_GLOW_SCALE = 1.5F;
constexpr float VOX_LEAST_CLOUD = 0.06F;
constexpr float VOX_CLOUD_SCALE = 1.5F;

typedef struct VoxColour {
    uint32_t srgb;
    float glow;
    float clearness; // 0 is opaque
    uint8_t block;   // that it is marked as, or 0
} VoxColour;

typedef struct VoxFile {
    VoxModel *models; // stb_ds array and maps
    struct {
        int32_t key;
        VoxNode value;
    } *nodes;
    struct {
        int32_t key;
        bool value;
    } *hidden_layers;
    VoxColour colours[256];
    int32_t frame;        // that is wanted, from 0
    uint32_t most_frames; // of any shape in the graph
    bool is_short;        // of the size that it gives for itself
} VoxFile;

bool vox_file_parse(VoxFile *file, Bytes bytes, int32_t frame, Error *error);
void vox_file_free(VoxFile *file);
