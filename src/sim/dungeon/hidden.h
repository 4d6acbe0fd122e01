// Which parts of a dungeon only secret doors lead to.
#pragma once

#include "sim/dungeon/dungeon.h"

// `doors` is an stb_ds array of the edges that were secret doors, and are now walls. Of the regions
// that they join, one is known: that of the entrance or, where the map names none there, the
// largest. So is that of `standing`. Returns whether each cell is in another, by `dungeon_index`;
// the caller frees that.
bool *dungeon_find_hidden(const Dungeon *dungeon, const Doorway *doors, Cell standing);
