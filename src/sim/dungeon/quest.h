// The way through one storey: where it starts and ends, and the locks and keys along it.
#pragma once

#include "sim/dungeon/dungeon.h"

// The cell of the same storey that takes the most steps to reach.
Cell quest_farthest(const Dungeon *dungeon, Cell from);

// Locks up to `count` doorways on the shortest way from `start` to `goal`, and hides each key where
// it can be reached before its lock. Keys are numbered from `first_key`. Returns how many it made.
int quest_place_locks(Dungeon *dungeon, Cell start, Cell goal, int first_key, int count);
