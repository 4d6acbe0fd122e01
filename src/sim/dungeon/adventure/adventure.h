// The adventure style. A plan of rooms and their roles is drawn up first, then laid out as a
// building, and only then dug.
#pragma once

#include "sim/dungeon/generate.h"

// It has no furniture yet. It is larger than the settings say if its rooms need that.
Dungeon *adventure_generate(const DungeonSettings *settings, Random random, Progress *progress,
                            Error *error);
