// The plan of an adventure: a graph of rooms with roles, which has no places yet.
//
// A spine runs from the entrance to the goal. Each lock on it has a wing that leads to its key, and
// often a secret way back. The other rooms come as cycles that leave the spine and join it again,
// as mirrored wings, and as rows of cells.
#pragma once

#include "sim/dungeon/generate.h"

// Which wall of its parent a room lies behind.
typedef enum Bearing {
    BEARING_AHEAD,
    BEARING_ASIDE,
    BEARING_ALONG, // the one that faces the same way as the axis of its wing
} Bearing;

enum { NO_ROOM = -1, ANY_STATION = -1 };

typedef struct PlannedRoom {
    RoomRole role;
    RoomShape shape;
    int32_t half;   // cells on each side of its middle line
    int32_t length; // from its door to its far wall
    int32_t parent;
    Bearing bearing;
    int32_t station; // how far along its parent its door is
    int32_t gap;     // the cells of corridor before it
    DoorKind door;
    int lock, key;    // the number of its door's lock, and of the key in it; 0 for none
    int32_t rejoins;  // the room that it closes a cycle with
    bool descends;    // it is a storey below its parent
    bool has_twin;    // the next room is its mirror image
    bool starts_axis; // the wings of its descendants are mirrored about it
    bool is_bound;    // to its parent, where others may move if there is no space
    bool is_private;  // no other way may lead to it, but for one that the plan has
} PlannedRoom;

// What sets one building apart from the next. Each is a probability.
typedef struct Manner {
    float symmetry, sharing_walls, roundness, turning;
} Manner;

typedef struct Blueprint {
    PlannedRoom *rooms; // stb_ds array; a parent comes before its children
    int32_t goal;
    Manner manner;
} Blueprint;

// The longest side that a room may have, and the widest.
typedef struct RoomLimits {
    int32_t length, width;
} RoomLimits;

Blueprint blueprint_draw_up(const DungeonSettings *settings, int32_t room_count, RoomLimits limits,
                            Random random);
