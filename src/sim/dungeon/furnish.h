// What makes a bare layout a place: torches, props, and rooms where a map names none.
#pragma once

#include "base/random.h"
#include "sim/dungeon/dungeon.h"

// A torch every few cells, on walls. In a cave they are glowing crystals.
void furnish_with_torches(Dungeon *dungeon, int32_t level, Random random);

// Chests and barrels against the walls, rubble, and traps in corridors; none beside a doorway.
void furnish_with_props(Dungeon *dungeon, int32_t level, double amount, Random random);

// Records as a room each area of floor at least two cells wide, ending at doorways.
void furnish_find_rooms(Dungeon *dungeon);
