// What the window draws for the person on foot: the map of what they have seen, and their keys.
#pragma once

#include "scene/system.h"

extern const System PERSON_SYSTEM;

enum { MINIMAP_REACH = 14, MINIMAP_SIDE = 2 * MINIMAP_REACH + 1 };

typedef struct MinimapCell {
    MapMark mark;  // its floor is 0 where nothing has been seen
    uint8_t walls; // a bit for each side
} MinimapCell;

typedef struct Minimap {
    Lattice lattice;
    Cell middle;
    MinimapCell cells[MINIMAP_SIDE][MINIMAP_SIDE];
} Minimap;

// The system's description, while a walk lasts.
typedef struct PersonPanel {
    Minimap minimap;
    char keys[96]; // their names, with commas between
    char message[MEMBER_SIZE(Visitor, message)];
} PersonPanel;
