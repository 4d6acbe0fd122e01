#pragma once

#include "sim/dungeon/dungeon.h"

// Indices into the dungeon's rooms; `first` is the lower.
typedef struct RoomLink {
    int32_t first, second;
} RoomLink;

// Which rooms of a storey are next to one another, as a sorted stb_ds array. Each floor cell
// belongs to the room that is the shortest walk away, and two rooms are linked where their cells
// meet. So the links join exactly the rooms that can reach each other.
RoomLink *dungeon_room_links(const Dungeon *dungeon, int32_t level);
