// Seeded dungeons, in time that grows with their area. They come bare, for sim/dungeon/furnish.
#pragma once

#include "base/param.h"
#include "base/progress.h"
#include "base/random.h"
#include "sim/dungeon/dungeon.h"

typedef enum DungeonStyle { STYLE_ROOMS, STYLE_MAZE, STYLE_CAVES, STYLE_ADVENTURE } DungeonStyle;

typedef struct DungeonSettings {
    int32_t style;
    int32_t size[2];
    int32_t levels;
    int32_t room_size;
    double room_count; // NAN to follow the size
    double rooms, loops, dead_ends, doors;
    int32_t locks;
} DungeonSettings;

extern const ParamTable DUNGEON_PARAMS;

Dungeon *dungeon_generate(const DungeonSettings *settings, uint64_t seed, Progress *progress,
                          Error *error);

// Gives a map from a file what it lacks of a generated one: rooms, an entrance and an exit. False
// if it has no floor.
bool dungeon_finish_import(Dungeon *dungeon, Error *error);
