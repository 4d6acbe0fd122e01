// The walls of a storey as chains of corners, for a virtual tabletop. No chain ends where another
// starts, since Foundry's importer joins such a pair with a wall of no length.
#pragma once

#include "sim/dungeon/dungeon.h"
#include "view/box.h"

// Each of `pieces`, an stb_ds array, is a segment of its own, which a game master can make a door.
// The result is an stb_ds array of stb_ds arrays, which the caller frees.
Point **vtt_wall_chains(const Dungeon *dungeon, int32_t level, const Doorway *pieces);
