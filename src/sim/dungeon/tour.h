#pragma once

#include "sim/dungeon/dungeon.h"

// Puts the rooms in the order in which one meets them: outward from the entrance, through a lock
// once all else has been seen, and through secret doors last. Every room must be in reach.
void dungeon_number_rooms_as_met(Dungeon *dungeon);
