// Says what a scene has that a format cannot hold.
#pragma once

#include "scene/scene.h"

// Sets of these have a bit for each.
enum {
    OMITS_TROLLS = 1 << 0,
    OMITS_ROUTE = 1 << 1,
    OMITS_FLOOD = 1 << 2,
    OMITS_TAPS = 1 << 3,
    OMITS_GAUGES = 1 << 4,
    OMITS_PLUGIN_LOGIC = 1 << 5,
    OMITS_TITLE = 1 << 6,
    OMITS_NOTES = 1 << 7,
    OMITS_DOORS = 1 << 8,
    OMITS_DOOR_KINDS = 1 << 9,
    OMITS_LOCKS = 1 << 10,
    OMITS_FURNITURE = 1 << 11, // chests and barrels
    OMITS_SMALL_PROPS = 1 << 12,
    OMITS_TRAPS_AND_KEYS = 1 << 13,
    OMITS_WAYS = 1 << 14,
    OMITS_STAIRS = 1 << 15,
    OMITS_HEIGHTS = 1 << 16,
    OMITS_CURVES = 1 << 17,
    OMITS_COLUMNS = 1 << 18,
    OMITS_TORCHES = 1 << 19,
};

// `dungeon` is the one that is written, or NULL.
void note_omissions(const Scene *scene, const Dungeon *dungeon, unsigned omitted, Notice *notice);
