// Universal VTT: a storey's picture, with its walls, doors and lights, for virtual tabletops.
#pragma once

#include "base/stream.h"
#include "sim/dungeon/dungeon.h"

// The picture is a PNG that covers exactly the dungeon's cells.
void vtt_write(const Dungeon *dungeon, int32_t level, int32_t pixels_a_cell, Bytes picture,
               Sink sink);
