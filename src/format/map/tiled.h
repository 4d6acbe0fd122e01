// The names that Diorama gives things in a Tiled map, which it writes and reads.
#pragma once

#include "format/map/map.h"

// The classes of objects, besides props by their own names.
#define TILED_THIN_WALL "thin wall"
#define TILED_DOOR "door"
#define TILED_ROOM "room"
#define TILED_NOTE "note" // and a property of a room
#define TILED_FURNITURE "diorama prop"
#define TILED_NUMBER "number"   // a property of a room
#define TILED_OBJECTS "objects" // the key of a layer's list of them, in JSON
#define TILED_TITLE "title"     // a property of the map
#define TILED_WATER_LAYER "shallow water"
#define TILED_DEEP_LAYER "deep water"
