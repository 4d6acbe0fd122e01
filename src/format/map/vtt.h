// Universal VTT: a storey's picture, with its walls, doors and lights, for virtual tabletops.
#pragma once

#include "base/stream.h"
#include "sim/dungeon/dungeon.h"

// The picture is a PNG that covers exactly the dungeon's cells. Every door is written shut, since
// an open one is a window to Foundry. Each of `pieces`, an stb_ds array, is a wall of its own.
void vtt_write(const Dungeon *dungeon, int32_t level, const Doorway *pieces, int32_t pixels_a_cell,
               Bytes picture, Sink sink);
