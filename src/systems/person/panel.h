// What the window draws for the person on foot: the map of what they have seen, and their keys.
#pragma once

#include "scene/system.h"

extern const System PERSON_SYSTEM;

// In cells from the person.
enum { MINIMAP_REACH = 14, WHOLE_MAP_REACH = 80 };

typedef struct MinimapCell {
    MapMark mark;  // its floor is 0 where nothing has been seen
    uint8_t walls; // a bit for each side
} MinimapCell;

// The cells that a map shows.
typedef struct MapExtent {
    Cell first;
    int32_t width, height;
} MapExtent;

// The system's description, while a walk lasts.
typedef struct PersonPanel {

    char keys[96]; // their names, with commas between
    char message[MEMBER_SIZE(Visitor, message)];
    char room[96]; // the name of the one that they are in, or empty
    bool is_room_new;
    bool is_whole_map; // and not the small one around them
    Lattice lattice;
    MapExtent extent;
    MinimapCell cells[]; // row by row
} PersonPanel;
