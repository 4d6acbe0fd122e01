#pragma once

#include "sim/dungeon/dungeon.h"

// Leaves secret only those doors of a storey that are short cuts, or hide a room or two of
// treasure. The rest become plain doors, so that none is needed on the way from `start` to `goal`.
void dungeon_thin_out_secrets(Dungeon *dungeon, Cell start, Cell goal);
