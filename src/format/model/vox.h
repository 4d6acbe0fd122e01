// MagicaVoxel models, as cube worlds.
#pragma once

#include "base/progress.h"
#include "base/text.h"
#include "grid/block_store.h"
#include "mesh/blocks.h"

enum { VOX_MAX_VOXELS = 1 << 28, VOX_MAX_FILLED_CHUNKS = 1 << 15, VOX_MAX_DEPTH = 256 };
enum { VOX_MAX_WRITTEN = 60000000 }; // which keeps the file small enough to open again

bool vox_write(const BlockStore *store, const BlockLooks *looks, Sink sink, Error *error);

// `model` counts from 1, among the frames of an animation or the models of a file with no graph.
// The model's colours become materials from `*first_material` up, which is lowered if they need the
// room. `looks` must hold the looks of those below. Null on failure.
BlockStore *vox_read(Bytes bytes, int32_t model, BlockLooks *looks, int *first_material,
                     Progress *progress, Notice *notice, Error *error);
